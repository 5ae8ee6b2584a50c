import { LRUCache } from 'lru-cache';
import type { Role } from '../http/endpoint.js';
import { unavailable } from '../http/problem.js';

/** Whom an API key or a session belongs to. */
export interface Holder {
  hash: string;
  tenantId: string;
  userId: string | null;
  name: string;
  role: Role;
  timeZone: string;
  requestsPerSecond: number | null;
}

interface Entry {
  holder: Holder | undefined;
  /** When the look-up began that last confirmed it. */
  checkedAt: number;
  usedAt: number;
}

/** How long another instance may go on accepting a revoked key. The contract allows 5 s. */
const TRUSTED_MS = 4000;
const REFRESH_MS = 2000;
/** What has not been used for this long is no longer refreshed. */
const IDLE_MS = 60_000;
/** A database that has gone silent would keep every caller waiting until the connection times out. */
const PATIENCE_MS = 10_000;

/** Remembers holders by their secret's hash. One query confirms all that are in use, however many tenants there are. */
export class HolderCache {
  private readonly entries = new LRUCache<string, Entry>({ max: 10_000 });
  private readonly underWay = new Map<string, Promise<Holder | undefined>>();
  private refreshedAt = 0;
  /** Rises with every `forget`, since a look-up that is under way may have seen the state before it. */
  private generation = 0;

  constructor(private readonly lookUp: (hashes: string[]) => Promise<Holder[]>) {}

  get(hash: string): Holder | undefined | Promise<Holder | undefined> {
    const now = performance.now();
    const entry = this.entries.get(hash);
    if (entry) entry.usedAt = now;
    if (now - this.refreshedAt > REFRESH_MS) void this.refresh(now);
    if (entry && now - entry.checkedAt <= TRUSTED_MS) return entry.holder;
    return this.underWay.get(hash) ?? this.fetch(hash, now);
  }

  forget(tenantId: string): void {
    this.generation++;
    this.underWay.clear();
    const stale = [...this.entries].filter(([, { holder }]) => holder?.tenantId === tenantId);
    for (const [hash] of stale) this.entries.delete(hash);
  }

  private fetch(hash: string, now: number): Promise<Holder | undefined> {
    const { generation } = this;
    const answer = inTime(this.lookUp([hash]))
      .then(([holder]) => {
        if (generation === this.generation) this.entries.set(hash, { holder, checkedAt: now, usedAt: now });
        return holder;
      })
      .finally(() => this.underWay.delete(hash));
    this.underWay.set(hash, answer);
    return answer;
  }

  /** Nobody waits for it. If it fails, the entries grow too old, and their callers' own look-ups report the cause. */
  private async refresh(now: number): Promise<void> {
    const inUse = [...this.entries].filter(([, { holder, usedAt }]) => holder && now - usedAt < IDLE_MS);
    // No second one begins while the database is silent.
    this.refreshedAt = Infinity;
    const holders = inUse.length > 0 && (await this.lookUp(inUse.map(([hash]) => hash)).catch(() => undefined));
    this.refreshedAt = now;
    if (!holders) return;
    const byHash = new Map(holders.map((holder) => [holder.hash, holder]));
    // An entry that was forgotten or fetched anew meanwhile is no longer in the cache, so changing it has no effect.
    for (const [hash, entry] of inUse) Object.assign(entry, { holder: byHash.get(hash), checkedAt: now });
  }
}

function inTime<Result>(answer: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(unavailable()), PATIENCE_MS);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
