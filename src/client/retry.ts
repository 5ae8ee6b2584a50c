import { RefusedError, UnknownOutcomeError } from './errors.js';
import type { Problem } from './types.js';

export interface RetryOptions {
  /** The first attempt counts too. 10 unless given. */
  attempts?: number;
  /** The longest first pause. It doubles with each attempt. 500 unless given. */
  firstPauseMs?: number;
  /** Where the doubling stops. 30,000 unless given. */
  maxPauseMs?: number;
}

/** An attempt that settled nothing. */
export class Setback {
  constructor(
    readonly cause: unknown,
    readonly retryAfterMs = 0,
  ) {}
}

export function isTransient({ status, code }: Pick<Problem, 'status' | 'code'>): boolean {
  return status === 408 || status === 429 || status >= 500 || code === 'IDEMPOTENCY_KEY_IN_FLIGHT';
}

/** `Retry-After` holds seconds or, from a proxy, a date. */
export function retryAfterMsOf(headers: Headers): number {
  const given = headers.get('retry-after') ?? '';
  return Math.max(0, /^\d+$/.test(given) ? Number(given) * 1000 : Date.parse(given) - Date.now() || 0);
}

export async function retrying<Result>(
  attempt: () => Promise<Result | Setback>,
  { attempts = 10, firstPauseMs = 500, maxPauseMs = 30_000 }: RetryOptions,
  signal?: AbortSignal,
): Promise<Result> {
  for (let count = 1; ; count++) {
    const result = await attempt().catch((error: unknown) => {
      throw count > 1 && isShutOut(error) ? new UnknownOutcomeError(count, error.problem) : error;
    });
    if (!(result instanceof Setback)) return result;
    if (!(count < attempts)) throw new UnknownOutcomeError(count, result.cause);
    const { retryAfterMs } = result;
    const backoffMs = Math.min(maxPauseMs, firstPauseMs * 2 ** (count - 1));
    // Jitter keeps callers who failed together from coming back together.
    await pause(retryAfterMs ? retryAfterMs * (1 + Math.random() / 4) : (backoffMs * (1 + Math.random())) / 2, signal);
  }
}

/** Refused before its key was looked at, by the service or a proxy. That says nothing of what earlier attempts did. */
function isShutOut(error: unknown): error is RefusedError {
  return error instanceof RefusedError && /^(UNAUTHORIZED|FORBIDDEN|HTTP_\d+)$/.test(error.problem.code);
}

/** A longer timer would overflow and fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  await new Promise<void>((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, Math.min(ms, MAX_TIMER_MS));
    signal?.addEventListener('abort', end);
  });
  signal?.throwIfAborted();
}
