import { RefusedError } from './errors.js';
import { isTransient, retryAfterMsOf, Setback, type RetryOptions } from './retry.js';
import type { CallOptions, Problem } from './types.js';

/** With `session`, a page that the service itself serves goes by the cookie of the person who is signed in. */
export type ClientOptions = Connection & ({ apiKey: string; session?: false } | { apiKey?: undefined; session: true });

interface Connection {
  /** Such as `http://127.0.0.1:3000`. */
  url: string;
  retry?: RetryOptions;
  /** For one attempt; for a download, until it begins. 60,000 unless given. */
  timeoutMs?: number;
  fetch?: typeof fetch;
}

export interface Call extends CallOptions {
  path?: Record<string, unknown>;
  query?: Record<string, unknown>;
  body?: unknown;
  headers?: Record<string, string>;
}

/** Fixes a request, so that all its attempts are alike, and returns the function that makes one. */
export function attemptOf<Result>(
  { url, apiKey, timeoutMs = 60_000, fetch: send = fetch }: ClientOptions,
  route: string,
  call: Call,
  read: (response: Response) => Promise<Result>,
): () => Promise<Result | Setback> {
  const [method, path = ''] = route.split(' ');
  const target = urlOf(url, path, call);
  const body =
    call.body instanceof Blob ? call.body : (JSON.stringify(call.body, refuseNonFinite) as string | undefined);
  const headers = new Headers(call.headers);
  if (apiKey) headers.set('authorization', `Bearer ${apiKey}`);
  if (body) headers.set('content-type', body instanceof Blob ? 'application/octet-stream' : 'application/json');
  if (call.correlationId) headers.set('x-correlation-id', call.correlationId);

  return async () => {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(new Error(`No answer within ${timeoutMs} ms.`)), timeoutMs);
    const signal = call.signal ? AbortSignal.any([call.signal, timeout.signal]) : timeout.signal;
    let problem: Problem;
    try {
      // Following a redirect can turn a POST into a GET, whose answer would pass for success.
      const response = await send(target, { method, headers, body, signal, redirect: 'manual' });
      if (response.ok) return await read(response);
      problem = await problemOf(response);
      if (isTransient(problem)) return new Setback(problem, retryAfterMsOf(response.headers));
    } catch (error) {
      call.signal?.throwIfAborted();
      return new Setback(error);
    } finally {
      clearTimeout(timer);
    }
    throw new RefusedError(problem);
  };
}

function urlOf(base: string, template: string, { path = {}, query = {} }: Call): string {
  const filled = template.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = String(path[name] ?? '');
    // These would lead to another route.
    if (/^\.{0,2}$/.test(value)) throw new TypeError(`path.${name} is missing, or only dots.`);
    return encodeURIComponent(value);
  });
  const url = new URL(base.replace(/\/+$/, '') + filled);
  for (const [name, value] of Object.entries(query)) if (value != null) url.searchParams.set(name, String(value));
  return url.href;
}

/** JSON would turn it into `null`, which the service takes for a field left out. */
function refuseNonFinite(name: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new TypeError(`${name} is ${value}.`);
  return value;
}

async function problemOf(response: Response): Promise<Problem> {
  const { status, statusText: title, headers } = response;
  const text = await response.text();
  if (headers.get('content-type')?.startsWith('application/problem+json')) return JSON.parse(text) as Problem;
  const detail = 'This answer is not from einmal. Check the URL, and any proxy in between.';
  return { type: 'about:blank', title, status, detail, code: `HTTP_${status}`, correlationId: '' };
}
