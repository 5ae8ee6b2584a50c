import type { PaymentMethod } from '../domain/invoice.js';
import type { Address, Recipient } from '../domain/party.js';
import type { AttentionReason, Reason } from './reasons.js';

// Instants are in milliseconds. Amounts are in the minor units that documents use, of the sale's currency.

/** One sale as its source shows it at one moment. Every source maps to this, and nothing else of it is booked. */
export interface ObservedSale {
  /** The ids that name this sale and no other. The first is its idempotency key. */
  keys: string[];
  /** Keys that another system wrote on it. They lead to its invoice, but one can stand on two sales by mistake. */
  hints: string[];
  /** The ids of an order's payment, under which its provider finds this sale. */
  links?: string[];
  /** Everything of it that an event can be about or a list can show. */
  objects: SaleObject[];
  stage: Stage;
  /** When it fell due for its invoice or, until it does, when it began. */
  at: number;
  /** When an order was last changed. */
  changedAt?: number;
  /** Tells it from another order with the same id, as a shop gives out after it was set back or rebuilt. */
  identity?: string;
  orderNumber?: string;
  buyerReference?: string;
  currency: string;
  /** Units per EUR, if the source converted it. */
  exchangeRate?: number;
  totalCents: number;
  recipient: Partial<Recipient>;
  /** The customer's VAT ID of today, for a source that does not keep it with the order. A change of it is no edit. */
  currentVatId?: string;
  shipTo?: Partial<Address>;
  deliveredAt?: number;
  payableAt?: number;
  /** They add up to the total. */
  items: Item[];
  /** Money that came in, and in rare cases went out again without a refund. */
  receipts: Receipt[];
  /** Oldest first. */
  reversals: Reversal[];
  /** It was called off. `id` is the key of the cancellation. */
  cancellation?: { id: string; at: number };
  /** What is open, up to an amount, will not be paid. It counts from now, unless the source knows since when. */
  badDebts?: { id: string; at?: number; amountCents?: number }[];
  /** Why no invoice can be built from it, as far as the source can tell. */
  obstacle?: Remark;
  /** What a person must know about an invoiced sale. */
  remarks?: (Remark & { subject: string })[];
  /** The source's sums tell of refunds that its lists do not show yet. */
  hasUnlistedReversals?: boolean;
  /** It can change without showing up in the source's lists, so each sweep asks for it. */
  isWatched?: boolean;
  /** A checkout or an invoice tells what this payment is for. */
  hasOwner?: boolean;
  /** The shop that took this payment, by its own word. */
  shopUrl?: string;
}

export interface SaleObject {
  id: string;
  /** A list that shows the object in this state has no news. */
  state: string | null;
  /** It changes no more, so a further event about it needs no look. */
  isFinal?: boolean;
}

export type Stage =
  /** A bare payment tells nothing of what was sold. It first waits for an object that does. */
  | { stage: 'due'; isBare?: boolean }
  | { stage: 'waiting'; reason: Reason<'waiting'> }
  | { stage: 'skipped'; reason: Reason<'skipped'> };

export interface Remark {
  reason: AttentionReason;
  particulars?: string;
}

export interface Item {
  /** What a refund calls it. The shares of an item that is split over rates have the same id. */
  id?: string;
  /** A product or a fee, unless given. `voucher` and `passThrough` hold only if it bears no tax. */
  kind?: 'shipping' | 'voucher' | 'passThrough';
  name: string;
  sku?: string;
  quantity: number;
  /** What the customer pays for it: after discounts, with tax. */
  grossCents: number;
  /** As priced: it includes tax only if the price does. */
  discountCents?: number;
  priceIncludesTax: boolean;
  /** Those that were charged. A tiny or free item can have a rate and no amount. */
  taxes: Tax[];
  /** Why it has none: the source has no tax data (`unknown`), worked out no tax (`none`), or names a reason. */
  untaxed: 'unknown' | 'none' | 'exempt' | 'reverseCharge';
  isShipped?: boolean;
  /** `next` lies in the day after the last one. */
  period?: { start: number; next: number };
}

export interface Tax {
  cents: number;
  ratePercent?: number;
  /** Whose tax it is, if the source says so. */
  country?: string;
}

export interface Means {
  method: PaymentMethod;
  provider?: string;
}

export interface Receipt extends Means {
  reference: string;
  at: number;
  amountCents: number;
  /** The source only knows that the rest is paid. Parts of it may have been recorded already. */
  isRest?: boolean;
}

/** A refund, or anything else that takes back a part of the sale. Each gets one credit note. */
export interface Reversal extends Means {
  /** The key of its credit note. */
  id: string;
  /** The payment provider's id of the same refund. */
  alias?: string;
  at: number;
  state: 'pending' | 'done' | 'failed' | 'voided';
  grossCents: number;
  /** What went back to the customer, or to their balance. The rest only lowered what was due. */
  paidBackCents: number;
  /** What is being credited. Empty for a plain amount. */
  parts: Part[];
}

export interface Part {
  grossCents: number;
  itemId?: string;
  /** The units that come back. */
  quantity?: number;
  ratePercent?: number;
}
