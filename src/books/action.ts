import type { Draft } from '../domain/invoice.js';
import type { KeyName } from '../idempotency/key-table.js';
import type { Tenant } from '../tenants/tenant.entity.js';
import type { Book } from './book.js';

/** Something to be done to a tenant's books. Both of its steps may be run more than once. */
export interface Action<Result> {
  correlationId: string;
  /** Names its key, so that a repeat can be told that the first call is still running. */
  identity?: string;
  /** Reads and prices, outside the lock. It is run again if the tenant's set-up has changed by then. */
  plan(tenant: Tenant): Plan<Result>;
}

/** What a plan will ask the book about. The needs of a whole group are loaded together. */
export interface Needs {
  keys?: KeyName[];
  lookAlikesOf?: Draft[];
  /** Ids of documents. `Book.account` loads any other too, at the cost of a round trip under the lock. */
  accounts?: string[];
  /** Of payments, for `Book.paymentsWith`. */
  references?: string[];
}

export interface Plan<Result> extends Needs {
  /** Roughly what it will write. It caps the size of a group. */
  bytes?: number;
  /**
   * Runs under the lock, and must not wait on the network. A `Problem` or `RuleViolation` thrown before it has written
   * to the book fails it alone. After anything else the group is rolled back, and run again without it.
   */
  decide(book: Book): Promise<Result> | Result;
}

/** The action waited too long behind one that has, or may have, the same key. It was not run. */
export class StillRunning extends Error {}
