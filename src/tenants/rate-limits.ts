import { Injectable } from '@nestjs/common';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { Problem } from '../http/problem.js';

interface Guess {
  request: { ip: string };
  /** Counted apart, so that a shop with a revoked key cannot lock the operator out. */
  atOperator: boolean;
}

const FAILURES = { points: 60, duration: 30 };
const TOO_MANY_FAILURES = 'Too many requests from this address had a wrong key.';

/** Both limits count per instance. */
@Injectable()
export class RateLimits {
  private readonly failures = new RateLimiterMemory(FAILURES);
  private readonly limitersByRate = new Map<number, RateLimiterMemory>();

  async countRequest(tenantId: string, requestsPerSecond: number): Promise<void> {
    const limiter = this.limitersByRate.getOrInsertComputed(
      requestsPerSecond,
      (points) => new RateLimiterMemory({ points, duration: 1 }),
    );
    await consume(limiter, tenantId, `This tenant may send ${requestsPerSecond} requests a second.`);
  }

  countFailure(guess: Guess): Promise<void> {
    return consume(this.failures, sourceOf(guess), TOO_MANY_FAILURES);
  }

  async checkBrake(guess: Guess): Promise<void> {
    const state = await this.failures.get(sourceOf(guess));
    if (state && state.consumedPoints > FAILURES.points) throw limited(TOO_MANY_FAILURES, state);
  }
}

/** Counts one, or throws a 429. */
export async function consume(limiter: RateLimiterMemory, key: string, detail: string): Promise<void> {
  await limiter.consume(key).catch((state: RateLimiterRes) => {
    throw limited(detail, state);
  });
}

function sourceOf({ request, atOperator }: Guess): string {
  return `${atOperator} ${request.ip}`;
}

export function limited(detail: string, { msBeforeNext }: RateLimiterRes): Problem {
  return new Problem(429, 'RATE_LIMITED', detail, {}, Math.max(1, Math.ceil(msBeforeNext / 1000)));
}
