import { hash } from 'node:crypto';
import { decodeHTMLStrict } from 'entities';
import { sumOf } from '../domain/money.js';
import { knownReferences } from '../invoices/reference-forms.js';
import { addressOf, centsOf, given, meansOf, partiesOf, stageOf } from '../sales/mapping/shop-orders.js';
import type { Means, ObservedSale, Receipt, Reversal } from '../sales/observed-sale.js';
import type { WooCommerceConnection } from './connection.js';
import { grossCentsOf, isRedeemedVoucher, itemsOf } from './items.js';
import { keyOf, metaOf, type Contact, type Order, type Refund } from './order.js';

/** Each VAT plugin has its own key. */
const VAT_ID_KEYS = [/^_?(billing_)?(eu_)?vat(_id|_number)?$/, /^_?shipping_vat(_id|_number)?$/];
const NOT_PAID = ['pending', 'failed'];

export const isDraft = ({ status }: Order) => status.endsWith('draft');

/** These lack the Z. */
const instantOf = (gmt: string | null | undefined) => (gmt ? Date.parse(`${gmt.slice(0, 19)}Z`) : undefined);

const digest = (text: string) => hash('sha256', text, 'base64url').slice(0, 16);

export function observedSaleOf(
  order: Order,
  refunds: Refund[],
  { settings, livemode }: Pick<WooCommerceConnection, 'settings' | 'livemode'>,
): ObservedSale {
  const { status, currency } = order;
  const key = keyOf(order.id);
  const createdAt = instantOf(order.date_created_gmt)!;
  const changedAt = instantOf(order.date_modified_gmt) ?? createdAt;
  const fulfilledAt = instantOf(order.date_completed_gmt) ?? (status === 'completed' ? changedAt : undefined);
  const paidAt = paidAtOf(order, fulfilledAt);
  const transactionId = given(order.transaction_id);
  const hints = [...new Set(knownReferences([...metaOf(order, /_intent_id$/), transactionId], 'payment'))].slice(0, 1);

  const means = meansOf(order.payment_method);
  const vouchers = vouchersOf(order, createdAt);
  const dueCents = centsOf(order.total, currency);
  const totalCents = dueCents + sumOf(vouchers, ({ amountCents }) => amountCents);
  const payment = { ...means, reference: hints[0] ?? key, amountCents: dueCents, isRest: true };
  const reversals = refunds
    .toSorted((a, b) => a.id - b.id)
    .map((it) => reversalOf(it, order, means, paidAt !== undefined));
  const progress = {
    createdAt,
    paidAt,
    fulfilledAt: NOT_PAID.includes(status) ? undefined : fulfilledAt,
    totalCents,
    isTest: metaOf(order, /^_wcpay_mode$/)[0] === 'test',
    isCancelled: status === 'cancelled' || status === 'failed',
    isRefunded: status === 'refunded' || (refunds.length > 0 && sumOf(reversals, (it) => it.grossCents) >= totalCents),
  };
  const isErased = metaOf(order, /^_anonymized$/)[0] === 'yes';
  const vatId = VAT_ID_KEYS.flatMap((name) => metaOf(order, name))[0];
  return {
    keys: [key],
    hints,
    links: [...new Set([...hints, ...(/^\w{8,100}$/.test(transactionId ?? '') ? [transactionId!] : [])])],
    // An edit may leave the date of the last change as it was.
    objects: [{ id: key, state: digest(JSON.stringify(order)) }, ...reversals.map(({ id }) => ({ id, state: null }))],
    identity: order.order_key ? digest(order.order_key) : undefined,
    ...stageOf(progress, settings.issueWhen, livemode),
    ...(status === 'failed' && order.date_paid_gmt && { remarks: [{ reason: 'PAYMENT_FAILED', subject: 'failed' }] }),
    ...(status === 'trash' && {
      stage: { stage: 'skipped', reason: 'CANCELLED' },
      remarks: [{ reason: 'ORDER_DELETED', subject: 'deleted' }],
    }),
    changedAt,
    deliveredAt: fulfilledAt,
    orderNumber: String(order.number || order.id),
    currency,
    totalCents,
    ...(isErased
      ? { recipient: { country: given(order.billing?.country) } }
      : partiesOf(contactOf(order.billing), contactOf(order.shipping), { email: given(order.billing?.email), vatId })),
    items: itemsOf(order, totalCents),
    receipts: [...vouchers, ...(paidAt && dueCents > 0 ? [{ ...payment, at: paidAt }] : [])],
    reversals: reversals.filter(({ grossCents }) => grossCents > 0),
    // No refund shows what went back to a gift card.
    cancellation:
      status === 'cancelled' || (status === 'refunded' && vouchers.length > 0) ? { id: key, at: changedAt } : undefined,
    hasUnlistedReversals: order.refunds?.some(({ id }) => !refunds.some((refund) => refund.id === id)),
  };
}

function paidAtOf({ status, payment_method: gateway, date_paid_gmt }: Order, fulfilledAt?: number): number | undefined {
  const paidAt = NOT_PAID.includes(status) ? undefined : instantOf(date_paid_gmt);
  if (gateway === 'cod') return fulfilledAt && paidAt;
  // WooCommerce stamps an order as paid when it is completed. For one on account, that is no news of money.
  const isMereStamp = gateway?.startsWith('invoice') && Math.abs(Number(paidAt) - Number(fulfilledAt)) <= 5000;
  return isMereStamp ? undefined : paidAt;
}

/** Gift cards lower an order's total, but they are payments. */
function vouchersOf({ id, gift_cards = [], fee_lines = [], currency }: Order, at: number): Receipt[] {
  return [
    ...gift_cards.map((card) => ({ name: card.id, amountCents: centsOf(card.amount, currency) })),
    ...fee_lines.filter(isRedeemedVoucher).map((fee) => ({ name: fee.id, amountCents: -grossCentsOf(fee, currency) })),
  ].map(({ name, amountCents }) => ({ method: 'voucher', reference: `${keyOf(id)}:voucher:${name}`, amountCents, at }));
}

/** A refund that was entered is money paid back, even if the shop did not move it, unless none had come in. */
function reversalOf(refund: Refund, order: Order, means: Means, wasPaid: boolean): Reversal {
  const { line_items = [], fee_lines = [], shipping_lines = [] } = refund;
  const grossCents = centsOf(refund.amount, order.currency);
  // The order names only its latest refund at the provider.
  const holders = order.refunds?.length === 1 && order.refunds[0]!.id === refund.id ? [refund, order] : [refund];
  const [alias] = knownReferences(
    holders.flatMap((it) => metaOf(it, /_refund_id$/)),
    'refund',
  );
  return {
    ...means,
    id: keyOf(`refund:${refund.id}`),
    alias,
    at: instantOf(refund.date_created_gmt)!,
    state: 'done',
    grossCents,
    paidBackCents: wasPaid ? grossCents : 0,
    parts: [...line_items, ...fee_lines, ...shipping_lines]
      .map((line) => ({
        itemId: metaOf(line, /^_refunded_item_id$/)[0],
        grossCents: -grossCentsOf(line, order.currency),
        quantity: Math.abs(line.quantity ?? 0) || undefined,
      }))
      .filter(({ grossCents }) => grossCents !== 0),
  };
}

function contactOf(contact: Contact = {}) {
  const read = (text: string | undefined) => given(decodeHTMLStrict(text ?? ''));
  return addressOf({
    company: read(contact.company),
    name: read(`${contact.first_name ?? ''} ${contact.last_name ?? ''}`),
    street: read(contact.address_1),
    street2: read(contact.address_2),
    postcode: read(contact.postcode),
    city: read(contact.city),
    region: read(contact.state),
    country: read(contact.country),
  });
}
