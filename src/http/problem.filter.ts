import { STATUS_CODES } from 'node:http';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { log } from '../config/log.js';
import { Problem, problemOf } from './problem.js';

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    sendProblem(host.switchToHttp().getResponse<FastifyReply>(), error);
  }
}

export function sendProblem(reply: FastifyReply, error: unknown): void {
  const correlationId = reply.request.id;
  const problem = frameworkProblem(error, reply.request) ?? reported(error, correlationId);
  // Half of a download has gone out. Only a broken connection tells the caller that it is not whole.
  if (reply.raw.headersSent) return void reply.raw.destroy();
  if (problem.retryAfterSeconds) reply.header('retry-after', problem.retryAfterSeconds);
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  reply.removeHeader('content-disposition').header('x-correlation-id', correlationId);
  reply
    .status(problem.status)
    .type('application/problem+json')
    .send(JSON.stringify(problem.body(correlationId)));
}

/** The problem for an error. What the caller is not told goes into the log. */
export function reported(error: unknown, correlationId: string): Problem {
  const problem = problemOf(error);
  if (problem !== error && problem.status >= 500) log.error({ correlationId, err: error }, problem.code);
  return problem;
}

function frameworkProblem(error: unknown, request: FastifyRequest): Problem | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code, statusCode } = error as { code?: unknown; statusCode?: number };
  const fromFastify = typeof code === 'string' && code.startsWith('FST_');
  const status = error instanceof HttpException ? error.getStatus() : fromFastify ? statusCode : undefined;
  if (status === undefined || status >= 500) return undefined;
  if (status === 413) {
    return new Problem(
      413,
      'BODY_TOO_LARGE',
      `The body is over this route's limit of ${request.routeOptions.bodyLimit / 2 ** 20} MiB.`,
    );
  }
  return new Problem(status, (STATUS_CODES[status] ?? 'Bad Request').toUpperCase().replaceAll(' ', '_'), error.message);
}
