import Stripe from 'stripe';
import { EVENT_KINDS } from '../api/anchor.js';
import type { SaleWork } from '../work/work.js';

const TOLERANCE_SECONDS = 300;

/** What snapshot events and thin ones are read for. Every API version has these fields. */
interface Envelope extends Pick<Stripe.Event, 'id' | 'livemode' | 'account' | 'context'> {
  type: string;
  data?: { object?: { id?: unknown; payment_intent?: unknown; invoice?: unknown } };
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

/** The work that a verified event asks for. Only ids are taken from it; the state is fetched later. */
export function workFor(json: unknown, livemode: boolean): SaleWork | undefined {
  const event = json as Envelope | null;
  const kind = EVENT_KINDS.get(event?.type ?? '');
  const isOfConnectedAccount = event?.account || event?.context;
  if (!kind || event?.livemode !== livemode || isOfConnectedAccount) return undefined;
  const object = event.data?.object;
  const id = asId(object?.id ?? event.related_object?.id);
  if (!id) return undefined;
  return { kind, id, eventId: asId(event.id), neighbour: asId(object?.payment_intent) ?? asId(object?.invoice) };
}

const asId = (value: unknown) => (typeof value === 'string' && /^[\w-]{1,255}$/.test(value) ? value : undefined);
