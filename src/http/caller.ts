import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Role } from './endpoint.js';

/** Who is behind a change, for the audit log and the attempt log. */
export interface Actor {
  /** The API key's name, or the person's e-mail address. */
  name: string;
  correlationId: string;
}

/** The holder of a tenant's API key, or of a session. */
export interface Caller extends Actor {
  tenantId: string;
  role: Role;
  /** Of a person who signed in with a password. */
  userId: string | null;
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
