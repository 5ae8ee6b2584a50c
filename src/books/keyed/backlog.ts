import { Injectable } from '@nestjs/common';
import { Problem } from '../../http/problem.js';

const MAX_WAITING = 10_000;

/** Counts each tenant's requests and batch entries that wait in this process. */
@Injectable()
export class Backlog {
  private readonly waiting = new Map<string, number>();

  /** Call it before parsing a body: refusing must cost less than serving. `unread` have not got this far yet. */
  checkRoom(tenantId: string, unread = 0): void {
    if ((this.waiting.get(tenantId) ?? 0) + unread < MAX_WAITING) return;
    throw new Problem(503, 'TENANT_OVERLOADED', '10,000 invoices of this tenant are waiting. Try again shortly.');
  }

  async holding<Result>(tenantId: string, count: number, work: Promise<Result>): Promise<Result> {
    this.add(tenantId, count);
    try {
      return await work;
    } finally {
      this.add(tenantId, -count);
    }
  }

  private add(tenantId: string, count: number): void {
    this.waiting.set(tenantId, (this.waiting.get(tenantId) ?? 0) + count);
  }
}
