import { Injectable } from '@nestjs/common';
import { Problem } from '../../http/problem.js';

const MAX_WAITING = 10_000;

/** Counts each tenant's requests and batch entries that wait in this process, and refuses those over the limit. */
@Injectable()
export class Backlog {
  private readonly waiting = new Map<string, number>();

  async holding<Result>(tenantId: string, count: number, work: () => Promise<Result>): Promise<Result> {
    if ((this.waiting.get(tenantId) ?? 0) + count > MAX_WAITING) {
      throw new Problem(
        503,
        'TENANT_OVERLOADED',
        'Over 10,000 invoices of this tenant are waiting. Try again shortly.',
      );
    }
    this.add(tenantId, count);
    try {
      return await work();
    } finally {
      this.add(tenantId, -count);
    }
  }

  private add(tenantId: string, count: number): void {
    this.waiting.set(tenantId, (this.waiting.get(tenantId) ?? 0) + count);
  }
}
