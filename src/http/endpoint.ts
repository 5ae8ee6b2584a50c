import { applyDecorators, HttpCode } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiExtension } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Dto } from './input/field.js';

export const ROLES = ['admin', 'issuer', 'accountant'] as const;
export type Role = (typeof ROLES)[number];

export const ADMINS: readonly Role[] = ['admin'];
export const ISSUERS: readonly Role[] = ['admin', 'issuer'];
export const ACCOUNTANTS: readonly Role[] = ['admin', 'accountant'];

/** All that the server and the OpenAPI document need to know about a route. */
export interface EndpointSpec {
  summary: string;
  /** What the summary cannot hold, in Markdown. */
  description?: string;
  /** Who may call it. The service does not start with a `/v1` route that leaves this open. */
  access: readonly Role[] | 'operator' | 'public';
  /** The operator key is let in too. The request then has no caller. */
  alsoOperator?: boolean;
  body?: Dto;
  /** Its body is a file, of any content type. */
  upload?: boolean;
  query?: Dto;
  /** The status on success; 200 unless given. */
  status?: number;
  /** The name of the exported interface that the JSON answer has. */
  answer?: string;
  /** The media types of the files that it can answer with. */
  files?: string[];
  /** It takes an idempotency key, and answers by the three contracts. `optional` if it may come without one. */
  keyed?: boolean | 'optional';
  /** Sending it twice does no harm, so the client may retry it. True of keyed routes and GETs, unless given. */
  repeatable?: boolean;
  /** The request headers that it requires, each with its description. */
  headers?: Record<string, string>;
  /** Its own problem codes by status, beyond those that every route of its kind has. */
  problems?: Record<number, string[]>;
  /** In bytes; 1 MiB unless given. */
  bodyLimit?: number;
}

declare module 'fastify' {
  interface FastifyContextConfig {
    endpoint?: EndpointSpec;
  }
}

export const ENDPOINT_EXTENSION = 'x-endpoint';

/** Every route's description, in the order that `ENDPOINT_EXTENSION` counts in. */
export const endpoints: EndpointSpec[] = [];

export function Endpoint(endpoint: EndpointSpec): MethodDecorator {
  return applyDecorators(
    RouteConfig({ endpoint }),
    HttpCode(endpoint.status ?? 200),
    ApiExtension(ENDPOINT_EXTENSION, endpoints.push(endpoint) - 1),
  );
}

/** Answers with text that is JSON already. */
export function sendJson(reply: FastifyReply, json: string, status = 200): void {
  reply.status(status).type('application/json; charset=utf-8').send(json);
}
