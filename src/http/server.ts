import type { IncomingMessage } from 'node:http';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Config } from '../config/config.js';
import { log } from '../config/log.js';
import { newId } from '../database/ids.js';
import { sendProblem } from './problem.filter.js';

export const MIB = 1024 * 1024;

/** The HTTP server, without routes. Bodies reach a route as bytes, whatever their content type. */
export function createServer(config: Config): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: MIB,
    requestTimeout: 60_000,
    trustProxy: config.trustProxy ?? false,
    return503OnClosing: false,
    skipMiddie: true,
    routerOptions: { maxParamLength: 4096 },
    genReqId: correlationIdOf,
    // No hook runs for a URL that the router cannot read.
    frameworkErrors(error: Error, request: FastifyRequest, reply: FastifyReply) {
      sendProblem(reply, error);
      logRequest(request, reply);
    },
  });
  const server = adapter.getInstance();
  server.decorateRequest('caller');
  server.removeAllContentTypeParsers();
  // Only a type that is named is looked up once instead of for each request.
  for (const type of ['application/json', '*'])
    server.addContentTypeParser(type, { parseAs: 'buffer' }, (_, body, done) => done(null, body));
  server.addHook('onRoute', (route) => {
    const endpoint = route.config?.endpoint;
    if (!endpoint && route.url.startsWith('/v1/')) throw new Error(`${route.url} has no @Endpoint.`);
    if (endpoint?.bodyLimit) route.bodyLimit = endpoint.bodyLimit;
  });
  server.addHook('onRequest', (request, reply, done) => {
    reply.header('x-correlation-id', request.id).header('x-content-type-options', 'nosniff');
    done();
  });
  server.addHook('onResponse', (request, reply, done) => {
    logRequest(request, reply);
    done();
  });
  return adapter;
}

function correlationIdOf({ headers }: Pick<IncomingMessage, 'headers'>): string {
  const given = headers['x-correlation-id'];
  return typeof given === 'string' && /^[A-Za-z0-9._-]{1,64}$/.test(given) ? given : newId();
}

/** Names the route, not the URL: that can hold a customer's name, or a key that was put in the wrong place. */
function logRequest(request: FastifyRequest, reply: FastifyReply): void {
  log.info({
    correlationId: request.id,
    tenantId: request.caller?.tenantId,
    method: request.method,
    route: request.routeOptions.url,
    status: reply.statusCode,
    ms: Math.round(reply.elapsedTime),
  });
}
