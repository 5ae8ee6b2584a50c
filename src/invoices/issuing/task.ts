import type { Tenant } from '../../tenants/tenant.entity.js';
import type { Book, Needs } from './book.js';

/** A piece of work for the issuing transaction. Both of its steps may be run more than once. */
export interface Task<Result> {
  correlationId: string;
  /** Names its key, so that a repeat can be told that the first call is still running. */
  identity?: string;
  /** Reads and prices, outside the lock. It is run again if the tenant's set-up has changed by then. */
  prepare(tenant: Tenant): Prepared<Result>;
}

export interface Prepared<Result> extends Needs {
  /** Roughly what it will write. It caps the size of a group. */
  bytes?: number;
  /**
   * Runs under the lock, and must not wait on the network. A `Problem` or `RuleViolation` thrown before it has written
   * to the book fails it alone. After anything else the group is rolled back, and run again without it.
   */
  run(book: Book): Promise<Result> | Result;
}

/** The task waited too long behind one that has, or may have, the same key. It was not run. */
export class StillRunning extends Error {}
