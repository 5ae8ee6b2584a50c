import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

/** Who is behind a change, for the audit log and the attempt log. */
export interface Actor {
  /** The API key's name. */
  name: string;
  correlationId: string;
}

/** The holder of a tenant's API key. */
export interface Caller extends Actor {
  tenantId: string;
  /** For reading dates. It can lag the settings by a few seconds. */
  timeZone: string;
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Set on every route that takes a tenant's key. */
    caller: Caller;
  }
}

export function requestOf(context: ExecutionContext): FastifyRequest {
  return context.switchToHttp().getRequest<FastifyRequest>();
}

export const CurrentCaller = createParamDecorator((_: unknown, context) => requestOf(context).caller);

export const CurrentOperator = createParamDecorator((_: unknown, context): Actor => ({
  name: 'operator',
  correlationId: requestOf(context).id,
}));
