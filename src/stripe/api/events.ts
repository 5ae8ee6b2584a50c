import type Stripe from 'stripe';
import type { Lead } from '../../sales/source.js';

type ObjectName<Type extends Stripe.Event.Type> = Extract<Stripe.Event, { type: Type }>['data']['object']['object'];

/** The events that are acted on. The compiler checks each name, and the object that it carries, against the SDK. */
const SNAPSHOT_EVENTS = {
  'checkout.session.completed': 'checkout.session',
  'checkout.session.async_payment_succeeded': 'checkout.session',
  'checkout.session.async_payment_failed': 'checkout.session',
  'payment_intent.succeeded': 'payment_intent',
  'invoice.finalized': 'invoice',
  'invoice.paid': 'invoice',
  'invoice.payment_succeeded': 'invoice',
  'invoice.voided': 'invoice',
  'invoice.marked_uncollectible': 'invoice',
  'invoice_payment.paid': 'invoice_payment',
  'charge.refunded': 'charge',
  'charge.refund.updated': 'refund',
  'refund.created': 'refund',
  'refund.updated': 'refund',
  'refund.failed': 'refund',
  'credit_note.created': 'credit_note',
  'credit_note.voided': 'credit_note',
  'charge.dispute.created': 'dispute',
  'charge.dispute.closed': 'dispute',
} as const satisfies { [Type in Stripe.Event.Type]?: ObjectName<Type> };

const THIN_ONLY_EVENTS = {
  'v1.refund.succeeded': 'refund',
  'v1.refund.canceled': 'refund',
} as const satisfies Partial<Record<Stripe.V2.Core.EventNotification['type'], string>>;

/** The object from which the look-up of a sale starts. */
export interface Anchor {
  kind: (typeof SNAPSHOT_EVENTS)[keyof typeof SNAPSHOT_EVENTS];
  id: string;
}

export const EVENT_KINDS = new Map<string, Anchor['kind']>([
  ...Object.entries(SNAPSHOT_EVENTS),
  ...Object.entries(SNAPSHOT_EVENTS).map(([type, kind]) => [`v1.${type}`, kind] as const),
  ...Object.entries(THIN_ONLY_EVENTS),
]);

/** A lead without a kind is a sale's key. */
export function anchorOf({ id, kind }: Lead): Anchor {
  const ofKey = id.startsWith('pi_') ? 'payment_intent' : id.startsWith('in_') ? 'invoice' : 'checkout.session';
  return { kind: (kind as Anchor['kind'] | undefined) ?? ofKey, id };
}
