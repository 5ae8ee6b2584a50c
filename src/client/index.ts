export type { components, operations, paths } from './api.generated.js';
export { Einmal, type BatchResult } from './client.js';
export { MismatchError, RefusedError, UnknownOutcomeError } from './errors.js';
export type { RetryOptions } from './retry.js';
export type { ClientOptions } from './transport.js';
export type { Answer, CallOptions, Input, Invoice, InvoiceRequest, Problem, Route, Schemas } from './types.js';
