import type { Day } from '../../domain/calendar.js';
import type { Dto } from '../../http/input/field.js';
import type { Tenant } from '../../tenants/tenant.entity.js';
import type { Book, Needs } from '../issuing/book.js';

/** What a route that takes an idempotency key does when the key is new. All else is the same for every such route. */
export interface Action<Request extends object = object> {
  /** The scope of its keys. It is stored, so it can never change. */
  name: string;
  dto: Dto<Request>;
  /** Runs outside the lock. What it throws is answered only if the key proves new. */
  plan(request: Request, context: ActionContext): Plan;
}

export interface ActionContext {
  tenant: Tenant;
  today: Day;
  key: string;
  /** The invoice that the route is on; empty for a route that is on none. */
  invoiceId: string;
}

export interface Plan extends Needs {
  /** Other keys of the same thing. If one of them is known, `decide` is not called. */
  aliasKeys?: string[];
  /** The total that a document found through an alias must have. */
  grossCents?: number;
  /** Runs under the lock. It refuses by throwing, which it should do before it writes. */
  decide(book: Book): Promise<Decision> | Decision;
}

export interface Decision {
  invoiceId: string;
  /** 201 unless given. 200 says that it had been done already, under another key. */
  status?: number;
  /** The document `invoiceId`, unless given. */
  answer?: object;
}

export function scopeOf(actionName: string, invoiceId = ''): string {
  return invoiceId ? `${actionName}:${invoiceId}` : actionName;
}
