import { unavailable } from '../../http/problem.js';
import type { Tenant } from '../../tenants/tenant.entity.js';
import { StillRunning, type Plan, type Action } from '../action.js';

export const IN_FLIGHT_MS = 5_000;
const GIVE_UP_MS = 25_000;
/** Larger groups are hardly faster, and keep the event loop from other tenants for longer. */
const GROUP_SIZE = 250;
/** Halving this many costs more than it gains. */
const SMALL_GROUP = 16;
const GROUP_BYTES = 1024 * 1024;

/** A task on its way through a lane. */
export class Member {
  readonly since = Date.now();
  /** The largest group that it may lead. It halves each time that its group fails. */
  groupSize = GROUP_SIZE;
  outages = 0;
  private prepared?: { tenant: Tenant; work: Plan<unknown> };

  constructor(
    readonly task: Action<unknown>,
    readonly resolve: (result: unknown) => void,
    readonly reject: (error: unknown) => void,
  ) {}

  preparedFor(tenant: Tenant): Plan<unknown> {
    if (this.prepared?.tenant !== tenant) this.prepared = { tenant, work: prepareOrCarry(this.task, tenant) };
    return this.prepared.work;
  }
}

function prepareOrCarry(task: Action<unknown>, tenant: Tenant): Plan<unknown> {
  try {
    return task.plan(tenant);
  } catch (error) {
    return { decide: () => Promise.reject(error) };
  }
}

/** The members that wait for a tenant's next transaction, in the order of their arrival. */
export class WaitingRoom {
  private members: Member[] = [];

  get isEmpty(): boolean {
    return this.members.length === 0;
  }

  add(member: Member): void {
    this.members.push(member);
  }

  putBack(group: Member[]): void {
    this.members.unshift(...group);
  }

  /** Prepares the members of the next group, and returns its size. Those behind it stay small until their turn. */
  prepareGroup(tenant: Tenant): number {
    const size = this.members[0]?.groupSize ?? 0;
    let [count, bytes] = [0, 0];
    for (const member of this.members) {
      bytes += member.preparedFor(tenant).bytes ?? 0;
      if (++count >= size || bytes >= GROUP_BYTES) break;
    }
    return count;
  }

  /** At most half of all who wait, here or for their answer, so that the service and the database can work at once. */
  takeGroup(tenant: Tenant, unanswered: number): Member[] {
    const half = Math.max(SMALL_GROUP, Math.ceil((this.members.length + unanswered) / 2));
    return this.members.splice(0, Math.min(half, this.prepareGroup(tenant)));
  }

  takeAll(): Member[] {
    return this.members.splice(0);
  }

  /** Answers those who have waited too long. While another instance holds the lock, it may be running any key. */
  dismissOverdue(running: Member[], lockedElsewhere: boolean): void {
    const now = Date.now();
    for (const member of running) if (now - member.since >= GIVE_UP_MS) member.reject(unavailable());
    if (now - (this.members[0]?.since ?? now) < IN_FLIGHT_MS) return;
    const ahead = new Set(running.map(({ task }) => task.identity));
    this.members = this.members.filter(({ task: { identity }, since, reject }) => {
      const isRepeat = identity !== undefined && (lockedElsewhere || ahead.has(identity));
      ahead.add(identity);
      if (now - since < (isRepeat ? IN_FLIGHT_MS : GIVE_UP_MS)) return true;
      reject(isRepeat ? new StillRunning() : unavailable());
      return false;
    });
  }
}
