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
    let limiter = this.limitersByRate.get(requestsPerSecond);
    if (!limiter) {
      limiter = new RateLimiterMemory({ points: requestsPerSecond, duration: 1 });
      this.limitersByRate.set(requestsPerSecond, limiter);
    }
    await limiter.consume(tenantId).catch((state: RateLimiterRes) => {
      throw limited(`This tenant may send ${requestsPerSecond} requests a second.`, state);
    });
  }

  async countFailure(guess: Guess): Promise<void> {
    await this.failures.consume(sourceOf(guess)).catch((state: RateLimiterRes) => {
      throw limited(TOO_MANY_FAILURES, state);
    });
  }

  async checkBrake(guess: Guess): Promise<void> {
    const state = await this.failures.get(sourceOf(guess));
    if (state && state.consumedPoints > FAILURES.points) throw limited(TOO_MANY_FAILURES, state);
  }
}

function sourceOf({ request, atOperator }: Guess): string {
  return `${atOperator} ${request.ip}`;
}

function limited(detail: string, { msBeforeNext }: RateLimiterRes): Problem {
  return new Problem(429, 'RATE_LIMITED', detail, {}, Math.max(1, Math.ceil(msBeforeNext / 1000)));
}
