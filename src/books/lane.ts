import { isOutage } from '../database/errors.js';
import { unavailable } from '../http/problem.js';
import type { Tenant } from '../tenants/tenant.entity.js';
import { StillRunning, type Action, type Plan } from './action.js';

export const IN_FLIGHT_MS = 5_000;
const GIVE_UP_MS = 25_000;
/** Larger groups are hardly faster, and keep the event loop from other tenants for longer. */
export const GROUP_SIZE = 360;
export const GROUP_BYTES = 1024 * 1024;
/** This many fill a transaction well enough: halving them costs more than it gains, and so does sharing. */
export const SMALL_GROUP = 16;
/** A healthy holder passes the lock on sooner than this. */
const LOCKED_ELSEWHERE_MS = 1000;

/** An action, and the caller who waits for it. */
export class Call {
  readonly since = Date.now();
  /** The most calls that may be taken with it. This halves each time that they fail together. */
  company = GROUP_SIZE;
  outages = 0;
  private planned?: { tenant: Tenant; plan: Plan<unknown> };

  constructor(
    readonly action: Action<unknown>,
    readonly resolve: (result: unknown) => void,
    readonly reject: (error: unknown) => void,
  ) {}

  planFor(tenant: Tenant): Plan<unknown> {
    if (this.planned?.tenant === tenant) return this.planned.plan;
    try {
      this.planned = { tenant, plan: this.action.plan(tenant) };
    } catch (error) {
      this.planned = { tenant, plan: { decide: () => Promise.reject(error) } };
    }
    return this.planned.plan;
  }

  /** A call that has waited is an old object to the garbage collector, and would keep its plan alive for long. */
  dropPlan(): void {
    this.planned = undefined;
  }
}

/** One tenant's calls in this process, in the order of their arrival. A lane is in at most one group at a time. */
export class Lane {
  waiting: Call[] = [];
  /** The calls that are in a group. */
  taken: Call[] = [];
  /** The tenant as it was when its ledger was last locked. */
  setUp?: { id: string; tenant: Tenant };
  /** Since when its lock has been held elsewhere, or its groups have failed. Such a lane gets groups of its own. */
  troubledSince?: number;
  lockWantedSince?: number;
  private lastTaken = 0;

  constructor(readonly tenantId: string) {}

  /** Plans the calls that would be taken next, and returns their number and size. Those behind them stay small. */
  planNext(calls = this.waiting): { count: number; bytes: number } {
    let [count, bytes] = [0, 0];
    for (const call of calls) {
      bytes += (this.setUp && call.planFor(this.setUp.tenant).bytes) ?? 0;
      if (++count >= calls[0]!.company || bytes >= GROUP_BYTES) break;
    }
    return { count, bytes };
  }

  /**
   * Takes calls for a group, and returns their size. It leaves half of the lane's callers, counting those just
   * answered, for the next one: the service then reads and plans for one half while the database writes the other.
   */
  take(): number {
    const { count, bytes } = this.planNext();
    const half = Math.max(SMALL_GROUP, Math.ceil((this.waiting.length + this.lastTaken) / 2));
    this.taken = this.waiting.splice(0, Math.min(half, count));
    this.lockWantedSince ??= Date.now();
    return bytes;
  }

  /** Gives back what proves too large for one group, now that it can be planned. */
  trim(): void {
    this.waiting.unshift(...this.taken.splice(this.planNext(this.taken).count));
  }

  committed(): void {
    for (const call of this.taken) call.dropPlan();
    this.lastTaken = this.waiting.length > 0 ? this.taken.length : 0;
    this.taken = [];
    this.troubledSince = undefined;
  }

  /** Its calls were not run, or were rolled back through no known fault of theirs. */
  putBack(): void {
    this.waiting.unshift(...this.taken.splice(0));
    this.troubledSince = Date.now();
  }

  /** Its group was rolled back. If the lane was alone in it, halving finds the call that is at fault. */
  failed(error: unknown, wasAlone: boolean): void {
    this.lockWantedSince = undefined;
    if (isOutage(error)) {
      // Once more, as a pooled connection may just be stale. If a COMMIT went unanswered, the keys now tell.
      for (const call of this.taken) if (++call.outages > 1) call.reject(error);
      this.taken = this.taken.filter(({ outages }) => outages <= 1);
    } else if (wasAlone && this.taken.length === 1) {
      this.taken.pop()?.reject(error);
    } else if (wasAlone) {
      for (const call of this.taken) call.company = Math.ceil(this.taken.length / 2);
    }
    this.putBack();
  }

  /** Answers those who have waited too long. While another instance holds the lock, it may be running any key. */
  dismissOverdue(now: number): void {
    if (now - ((this.taken[0] ?? this.waiting[0])?.since ?? now) < IN_FLIGHT_MS) return;
    const lockedElsewhere = now - (this.lockWantedSince ?? now) > LOCKED_ELSEWHERE_MS;
    const ahead = new Set<string | undefined>();
    const mayStay = ({ action: { identity }, since, reject }: Call) => {
      const isRepeat = identity !== undefined && (lockedElsewhere || ahead.has(identity));
      ahead.add(identity);
      if (now - since < (isRepeat ? IN_FLIGHT_MS : GIVE_UP_MS)) return true;
      reject(isRepeat ? new StillRunning() : unavailable());
      return false;
    };
    // Once the lock is ours, the taken calls are being decided, and can no longer be withdrawn.
    const staying = this.taken.filter(mayStay);
    if (this.lockWantedSince !== undefined) this.taken = staying;
    this.waiting = this.waiting.filter(mayStay);
  }
}
