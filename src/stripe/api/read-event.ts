import Stripe from 'stripe';
import type { Lead } from '../../sales/source.js';
import { EVENT_KINDS } from './events.js';

const TOLERANCE_SECONDS = 300;
/** A payment names only so much of its invoice's id. */
const ORDER_REFERENCE_LENGTH = 25;

/** What snapshot events and thin ones are read for. Every API version has these fields. */
interface Envelope extends Pick<Stripe.Event, 'id' | 'livemode' | 'account' | 'context'> {
  type: string;
  data?: {
    object?: Partial<
      Record<'id' | 'payment_intent' | 'invoice', unknown> & Pick<Stripe.PaymentIntent, 'payment_details'>
    >;
  };
  related_object?: Stripe.V2.Core.Events.RelatedObject | null;
}

/** The SDK's error is dropped: it can tell the secret's length and its last characters. */
export function isSignedBy(secrets: string[], body: Buffer, header: string): boolean {
  return secrets.some((secret) => {
    try {
      return Stripe.webhooks.signature?.verifyHeader(body, header, secret, TOLERANCE_SECONDS);
    } catch {
      return false;
    }
  });
}

export function leadOf(json: unknown, livemode: boolean): Lead | undefined {
  const event = json as Envelope | null;
  const kind = EVENT_KINDS.get(event?.type ?? '');
  const isOfConnectedAccount = event?.account || event?.context;
  if (!kind || event?.livemode !== livemode || isOfConnectedAccount) return undefined;
  const object = event.data?.object;
  const id = asId(object?.id ?? event.related_object?.id);
  if (!id) return undefined;
  const names = [id, object?.invoice, object?.payment_details?.order_reference].map(asId);
  const invoice = names.find((name) => name?.startsWith('in_'))?.slice(0, ORDER_REFERENCE_LENGTH);
  return { kind, id, eventId: asId(event.id), neighbour: invoice ?? asId(object?.payment_intent) };
}

const asId = (value: unknown) => (typeof value === 'string' && /^[\w-]{1,255}$/.test(value) ? value : undefined);
