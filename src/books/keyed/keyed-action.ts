import type { Day } from '../../domain/calendar.js';
import type { Dto } from '../../http/input/field.js';
import type { Tenant } from '../../tenants/tenant.entity.js';
import type { Plan } from '../action.js';
import type { Book } from '../book.js';

/** What a route that takes an idempotency key does when the key is new. All else is the same for every such route. */
export interface KeyedAction<Request extends object = object> {
  /** The scope of its keys. It is stored, so it can never change. */
  name: string;
  dto: Dto<Request>;
  /** The route's `:id` names something other than an invoice. It reaches `plan` unchecked, as `invoiceId`. */
  hasOwnSubject?: boolean;
  /** Doing it twice does no harm, so a request may come without a key. */
  isKeyOptional?: boolean;
  /** Runs outside the lock. What it throws is answered only if the key proves new. */
  plan(request: Request, context: ActionContext): KeyedPlan;
}

export interface ActionContext {
  tenant: Tenant;
  today: Day;
  key: string;
  /** The invoice that the route is on; empty for a route that is on none. */
  invoiceId: string;
}

export interface KeyedPlan extends Plan<Decision> {
  /** Other keys of the same thing. If one of them is known, `decide` is not called. */
  aliasKeys?: string[];
  /** The total that a document found through an alias must have. */
  grossCents?: number;
  /** Looks at the document that a known alias leads to. If it says yes, `decide` is called after all. It may refuse. */
  isOtherSale?(book: Book, invoiceId: string): Promise<boolean> | boolean;
}

export interface Decision {
  /** What the key stands for from now on: a document, or else whatever was made, and then `answer` is needed. */
  invoiceId: string;
  /** 201 unless given. 200 says that it had been done already, under another key. */
  status?: number;
  /** The document `invoiceId`, unless given. */
  answer?: object;
}

export function scopeOf(actionName: string, invoiceId = ''): string {
  return invoiceId ? `${actionName}:${invoiceId}` : actionName;
}
