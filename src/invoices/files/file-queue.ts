import { Injectable } from '@nestjs/common';
import pLimit, { type LimitFunction } from 'p-limit';
import { Problem } from '../../http/problem.js';
import { THREADS } from './renderer.js';

/** Enough to keep the threads busy while other requests read and store. */
const AT_ONCE = 2 * THREADS + 1;
const MAX_WAITING = 1000;

/**
 * Lets only a few requests for files work at a time, so that a flood of them takes neither the database's connections
 * from issuing nor the threads from other tenants.
 */
@Injectable()
export class FileQueue {
  private readonly everyone = pLimit(AT_ONCE);
  private readonly tenants = new Map<string, LimitFunction>();

  take<Result>(tenantId: string, work: () => Promise<Result>): Promise<Result> {
    let own = this.tenants.get(tenantId);
    if (!own) this.tenants.set(tenantId, (own = pLimit(AT_ONCE)));
    if (own.pendingCount >= MAX_WAITING) {
      throw new Problem(503, 'TENANT_OVERLOADED', `${MAX_WAITING} of this tenant's files are waiting already.`);
    }
    return own(() => this.everyone(work));
  }
}
