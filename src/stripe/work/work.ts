import { newId } from '../../database/ids.js';
import type { NewOperation } from '../../operations/operation.js';
import type { Anchor } from '../api/anchor.js';

export const SALE_WORK = 'stripe.sale';
export const SYNC_WORK = 'stripe.sync';

/** Look at the sale that an object belongs to, and bring the books in line with it. */
export interface SaleWork extends Anchor {
  /** The event that asked for it, if one did. */
  eventId?: string;
  /** An id that other events of the same sale are likely to name too. It only saves calls. */
  neighbour?: string;
  /** A look at the sale after this instant makes the work needless. The operation's creation, unless given. */
  since?: string;
}

export function saleWork(payload: SaleWork, correlationId: string): NewOperation {
  return { id: newId(), kind: SALE_WORK, payload, correlationId };
}
