import { randomBytes } from 'node:crypto';
import Stripe from 'stripe';

/** An SDK type as it travels in JSON. Fields may be left out, but none can be invented or mistyped. */
export type Wire<T> = T extends Stripe.Decimal
  ? string
  : T extends string | number | boolean | null | undefined
    ? T
    : T extends (infer Element)[]
      ? Wire<Element>[]
      : { [Field in keyof T]?: Wire<T[Field]> };

export interface Stored {
  id: string;
  object?: string;
  created?: number;
}

export interface FakeEvent extends Stored {
  type: Stripe.Event.Type;
  livemode: boolean;
  data: { object: Stored };
}

/** `drop` closes the connection, `hang` leaves it open without an answer. */
export type Fault = 401 | 403 | 429 | 500 | 'drop' | 'hang';

export const now = (): number => Math.floor(Date.now() / 1000);
export const newId = (prefix: string): string => `${prefix}_${randomBytes(12).toString('hex')}`;

/** The state of one Stripe account in one mode. */
export class FakeAccount {
  readonly apiKey: string;
  readonly webhookSecret = newId('whsec');
  readonly objects = new Map<string, Stored>();
  /** The lines of sessions, invoices and credit notes, by their owner's id. */
  readonly lines = new Map<string, Stored[]>();
  /** Objects that exist, but that the API does not show yet. */
  readonly hidden = new Set<string>();
  readonly calls: { path: string; at: number }[] = [];
  /** Asked before each answer. */
  fault: (path: string) => Fault | undefined = () => undefined;
  private events: FakeEvent[] = [];

  constructor(readonly livemode: boolean) {
    this.apiKey = newId(livemode ? 'rk_live' : 'rk_test');
  }

  add<T>(prefix: string, fields: Wire<T>): Wire<T> & Stored {
    const object = Object.assign({ id: newId(prefix), livemode: this.livemode }, fields);
    this.objects.set(object.id, object);
    return object;
  }

  /** Moves the balance. */
  move(category: string, fields: Wire<Stripe.BalanceTransaction>): string {
    const usual = { type: 'adjustment', created: now(), currency: 'eur', fee: 0, source: null } as const;
    const transaction = { object: 'balance_transaction', reporting_category: category, ...usual, ...fields } as const;
    return this.add<Stripe.BalanceTransaction>('txn', transaction).id;
  }

  get balance(): number {
    const all = [...this.objects.values()] as Wire<Stripe.BalanceTransaction>[];
    const moves = all.filter(({ object }) => object === 'balance_transaction');
    return moves.reduce((sum, { amount = 0, fee = 0 }) => sum + amount - fee, 0);
  }

  /** Pays out the whole balance. It arrives at the start of the day `arrivesOn`. */
  payOut(arrivesOn: string, created = now()): Wire<Stripe.Payout> & Stored {
    const fields = { amount: this.balance, currency: 'eur', created, arrival_date: Date.parse(arrivesOn) / 1000 };
    const payout = this.add<Stripe.Payout>('po', { object: 'payout', status: 'paid', ...fields });
    this.move('payout', { type: 'payout', amount: -fields.amount, created, source: payout.id });
    return payout;
  }

  emit(type: Stripe.Event.Type, object: Stored): void {
    const data = { object: structuredClone(object) };
    this.events.push({ id: newId('evt'), object: 'event', created: now(), livemode: this.livemode, type, data });
  }

  /** The events since the last call. Delivering them is up to the caller. */
  takeEvents(): FakeEvent[] {
    return this.events.splice(0);
  }

  sign(payload: string, secret = this.webhookSecret, timestamp = now()): string {
    return Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp });
  }

  deliver(webhookUrl: string, event: object): Promise<Response> {
    const body = JSON.stringify(event, null, 2);
    const headers = { 'content-type': 'application/json; charset=utf-8', 'stripe-signature': this.sign(body) };
    return fetch(webhookUrl, { method: 'POST', headers, body });
  }
}

/** The same event as an endpoint with thin payloads gets it. */
export function thin({ type, livemode, data }: FakeEvent): object {
  const related: Stripe.V2.Core.Events.RelatedObject = { id: data.object.id, type: data.object.object ?? '', url: '' };
  const created = new Date().toISOString();
  return { id: newId('evt'), object: 'v2.core.event', type: `v1.${type}`, livemode, created, related_object: related };
}
