import { planOf } from '../../http/input/field.js';
import type { Route } from './route.js';

type Shared = [status: number, code: string, appliesTo: (route: Route) => unknown];

const takesKey = ({ access }: Route) => access !== 'public';
const keyed = (route: Route) => route.keyed;
const takesBody = ({ method }: Route) => method !== 'get';
const drawsNumber = (route: Route) => route.keyed && route.body && planOf(route.body).has('series');
const takesAliases = (route: Route) => route.keyed && route.body && planOf(route.body).has('aliasKeys');

/** The problems that come from shared code, and so belong to every route of a kind. */
const SHARED: Shared[] = [
  [400, 'VALIDATION_FAILED', ({ body, query }) => body ?? query],
  [400, 'INVALID_JSON', ({ body }) => body],
  [400, 'BAD_REQUEST', (route) => takesBody(route) || route.pathParameters.length],
  [400, 'IDEMPOTENCY_KEY_MISSING', (route) => route.keyed === true],
  [400, 'IDEMPOTENCY_KEY_INVALID', keyed],
  [401, 'UNAUTHORIZED', takesKey],
  [403, 'FORBIDDEN', takesKey],
  [403, 'CROSS_SITE_REQUEST', ({ access }) => typeof access !== 'string'],
  [404, 'NOT_FOUND', ({ pathParameters }) => pathParameters.some((name) => name !== 'name')],
  [409, 'IDEMPOTENCY_KEY_REUSED', keyed],
  [409, 'IDEMPOTENCY_KEY_IN_FLIGHT', keyed],
  [409, 'SALE_CONFLICT', takesAliases],
  [409, 'INVOICE_LOST', drawsNumber],
  [413, 'BODY_TOO_LARGE', takesBody],
  [422, 'IDEMPOTENCY_KEY_MISMATCH', keyed],
  [422, 'SERIES_EXHAUSTED', drawsNumber],
  [429, 'RATE_LIMITED', takesKey],
  [500, 'INTERNAL_ERROR', () => true],
  [503, 'IDEMPOTENCY_UNAVAILABLE', () => true],
  [503, 'RESTORE_UNCONFIRMED', drawsNumber],
  [503, 'TENANT_OVERLOADED', takesBody],
  [504, 'IDEMPOTENCY_KEY_INFLIGHT_TIMEOUT', keyed],
];

/** All of a route's problem codes, by status. */
export function problemsOf(route: Route): [status: number, codes: string[]][] {
  const codes = new Map(Object.entries(route.problems ?? {}).map(([status, own]) => [Number(status), own]));
  for (const [status, code, appliesTo] of SHARED) {
    if (appliesTo(route)) codes.set(status, [...new Set([...(codes.get(status) ?? []), code])]);
  }
  return [...codes];
}
