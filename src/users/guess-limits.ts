import { Injectable } from '@nestjs/common';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { consume } from '../tenants/rate-limits.js';

const TOO_MANY = 'Too many tries. Wait, or set a new password through a link.';

/** The limits on guessing passwords and on asking for mail. They count per instance, also for unknown addresses. */
@Injectable()
export class GuessLimits {
  private readonly bySource = new RateLimiterMemory({ points: 60, duration: 60 });
  private readonly byPair = new RateLimiterMemory({ points: 10, duration: 15 * 60 });
  /** Far higher, so that one stranger cannot lock a person out. */
  private readonly byEmail = new RateLimiterMemory({ points: 100, duration: 60 * 60 });
  private readonly mails = new RateLimiterMemory({ points: 3, duration: 60 * 60 });

  /** A guess counts before it is judged, or many at once would all get through. A right one is given back. */
  async guess<Found>(ip: string, email: string, judge: () => Promise<Found[]>): Promise<Found[]> {
    const counted: [RateLimiterMemory, string][] = [
      [this.bySource, ip],
      [this.byPair, `${ip} ${email}`],
      [this.byEmail, email],
    ];
    for (const [limiter, key] of counted) await consume(limiter, key, TOO_MANY);
    const found = await judge();
    if (found.length > 0) for (const [limiter, key] of counted) await limiter.reward(key);
    return found;
  }

  async countMail(ip: string, email: string): Promise<void> {
    await consume(this.bySource, ip, TOO_MANY);
    await consume(this.mails, email, 'Three links have been asked for within an hour. Look in the mailbox.');
  }
}
