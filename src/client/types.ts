import type { components, KEYED_ROUTES, paths } from './api.generated.js';

export type Schemas = components['schemas'];
export type Problem = Schemas['ProblemBody'];
export type Invoice = Schemas['InvoiceAnswer'];
export type InvoiceRequest = Schemas['InvoiceInput'] & Key;

interface Key {
  /** The id of the sale in your own system. Never a random value that a second run would draw anew. */
  idempotencyKey: string;
}

type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';

type Operations = {
  [Path in keyof paths]: {
    [Verb in Method]: paths[Path][Verb] extends { responses: unknown } ? `${Uppercase<Verb>} ${Path}` : never;
  }[Method];
}[keyof paths];

/** Such as `'GET /v1/invoices/{id}'`. A batch has a method of its own, since each entry succeeds or fails alone. */
export type Route = Exclude<Operations, 'POST /v1/invoices/batch'>;
export type KeyedRoute = (typeof KEYED_ROUTES)[number];

type Operation<R> = R extends `${infer Verb} ${infer Path extends keyof paths}`
  ? paths[Path][Lowercase<Verb> & Method]
  : never;

type Response<R, Status> = Operation<R> extends { responses: infer All } ? All[Status & keyof All] : never;
type Content<R> = Response<R, R extends KeyedRoute ? 200 : 200 | 201 | 202 | 204> extends { content: infer C } ? C : {};

export type Answer<R extends Route> = Content<R> extends { 'application/json': infer Json } ? Json : undefined;

/** The routes that can answer with a file. */
export type FileRoute = { [R in Route]: keyof Content<R> extends 'application/json' ? never : R }[Route];

/** The routes that can answer with JSON, or answer with nothing. */
export type JsonRoute = { [R in Route]: R extends FileRoute ? (Answer<R> extends undefined ? never : R) : R }[Route];

type ParametersOf<R> =
  Operation<R> extends { parameters: infer All } ? Pick<All, ('path' | 'query') & keyof All> : never;

type BodyOf<R> =
  Operation<R> extends { requestBody: { content: { 'application/json': infer Json } } }
    ? { body: R extends KeyedRoute ? Json & Key : Json }
    : Operation<R> extends { requestBody: { content: unknown } }
      ? { body: Blob }
      : { body?: never };

export interface CallOptions {
  /** Ends the call and its retries. A request that has left may still take effect. */
  signal?: AbortSignal;
  /** Sent as `X-Correlation-Id` with every attempt. */
  correlationId?: string;
}

export type Input<R extends Route> = ParametersOf<R> & BodyOf<R> & CallOptions;

/** The input may be left out where none of it is required. */
export type Arguments<R extends Route> = {} extends Input<R> ? [input?: Input<R>] : [input: Input<R>];
