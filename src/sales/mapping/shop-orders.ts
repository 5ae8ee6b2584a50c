import { spread } from '../../domain/allocation.js';
import { EU_COUNTRIES } from '../../domain/codes.js';
import { exact, minorUnitDigits, roundedQuotient, scale, sumOf } from '../../domain/money.js';
import type { Address, Recipient } from '../../domain/party.js';
import type { Item, Means, Stage } from '../observed-sale.js';

// What the mapping of every shop's orders needs.

export const ISSUE_WHEN = ['paid', 'fulfilled'] as const;
export type IssueWhen = (typeof ISSUE_WHEN)[number];

export const given = (text: string | null | undefined) => text?.trim() || undefined;

/** An amount in major units, such as "13.5", in minor units. */
export function centsOf(amount: string | number | null | undefined, currency: string): number {
  const { numerator, denominator } = exact(Number(amount ?? 0));
  return Number(roundedQuotient(numerator * 10n ** BigInt(minorUnitDigits(currency)), denominator));
}

/** A firm is the recipient, and the person who ordered is named below it. No EU address needs its region. */
export function addressOf(contact: Partial<Address> & { company?: string }): Partial<Recipient> {
  const { company, name, street2, region, ...rest } = contact;
  const address = { ...rest, region: EU_COUNTRIES.has(rest.country ?? 'DE') ? undefined : region };
  if (!company) return { ...address, name, street2 };
  return { ...address, name: company, street2: street2 ?? name, street3: street2 && name, business: true };
}

/** The shipping address is named only where it differs. It stands in for a billing address that is missing. */
export function partiesOf(billing: Partial<Recipient>, shipping: Partial<Recipient>, more: Partial<Recipient>) {
  const recipient = billing.street || !shipping.street ? billing : shipping;
  const { business: _, ...shipTo } = shipping;
  const isOther = (['name', 'street', 'postcode', 'country'] as const).some((it) => shipTo[it] !== recipient[it]);
  return {
    recipient: { ...recipient, ...more },
    shipTo: shipTo.country && shipTo.street && isOther ? shipTo : undefined,
  };
}

/** Shops spread shipping and fees over the rates of the goods. Taxes that are stacked on one price stay as they are. */
export function splitByRate(item: Item): Item[] {
  const taxes = item.taxes.filter(({ cents }) => cents !== 0);
  if (item.taxes.length < 2 || taxes.some(({ ratePercent }) => !ratePercent)) return [item];
  if (taxes.length < 2) return [{ ...item, taxes: taxes.length > 0 ? taxes : item.taxes.slice(0, 1) }];
  const weights = taxes.map(({ cents, ratePercent = 0 }) => Math.abs(scale(cents, 100 + ratePercent, ratePercent)));
  // Half a cent of tax stands for this much of the price.
  const slack = sumOf(taxes, ({ ratePercent = 0 }) => 1 + 100 / ratePercent);
  if (Math.abs(sumOf(weights, Number) - Math.abs(item.grossCents)) > slack) return [item];
  return spread(Math.abs(item.grossCents), weights).map((cents, at) => ({
    ...item,
    quantity: 1,
    discountCents: undefined,
    grossCents: Math.sign(item.grossCents) * cents,
    taxes: [taxes[at]!],
  }));
}

/** How money came, by the name of a shop's gateway. Any other is an online provider, named by its first word. */
const GATEWAYS: [name: RegExp, means: Means][] = [
  [/^(gift_card|voucher)$/, { method: 'voucher' }],
  [/store.credit/, { method: 'balance' }],
  [/^(cod|cash|bar)\b|nachnahme/, { method: 'cash' }],
  [/^direct.debit$/, { method: 'directDebit' }],
  [/^(|bacs|cheque|manual|other)$|^(invoice|bank|money)|rechnung|vorkasse|überweisung/, { method: 'transfer' }],
  [/paypal|^pp(cp|ec)/, { method: 'online', provider: 'paypal' }],
];

export function meansOf(gateway: string | null | undefined, isManual = false): Means {
  const name = gateway?.trim().toLowerCase() ?? '';
  const known = GATEWAYS.find(([pattern]) => pattern.test(name))?.[1];
  return known ?? (isManual ? { method: 'transfer' } : { method: 'online', provider: /[a-z]{2,30}/.exec(name)?.[0] });
}

export interface Progress {
  createdAt: number;
  paidAt?: number;
  fulfilledAt?: number;
  isTest: boolean;
  isCancelled: boolean;
  /** All that was paid has gone back. */
  isRefunded: boolean;
  totalCents: number;
}

/** When an order is due for its invoice. It follows from what the order is, never from which event came first. */
export function stageOf(order: Progress, issueWhen: IssueWhen, livemode: boolean): { stage: Stage; at: number } {
  const { createdAt, paidAt, fulfilledAt, isCancelled, isRefunded } = order;
  const dueAt =
    issueWhen === 'paid' ? Math.min(paidAt ?? Infinity, fulfilledAt ?? Infinity) : (fulfilledAt ?? Infinity);
  const notDue = (stage: Stage) => ({ stage, at: createdAt });
  if (order.isTest && livemode) return notDue({ stage: 'skipped', reason: 'TEST_ORDER' });
  if (order.totalCents === 0) return notDue({ stage: 'skipped', reason: 'ZERO_TOTAL' });
  if (isCancelled && paidAt === undefined) return notDue({ stage: 'skipped', reason: 'NEVER_PAID' });
  if (dueAt < Infinity) return { stage: { stage: 'due' }, at: dueAt };
  if (isRefunded) return notDue({ stage: 'skipped', reason: 'CANCELLED' });
  // It will never be fulfilled, and money is kept.
  if (isCancelled) return { stage: { stage: 'due' }, at: paidAt! };
  return notDue({ stage: 'waiting', reason: issueWhen === 'paid' ? 'NOT_PAID' : 'NOT_FULFILLED' });
}
