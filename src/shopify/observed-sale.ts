import { sumOf } from '../domain/money.js';
import { addressOf, given, meansOf, partiesOf, stageOf } from '../sales/mapping/shop-orders.js';
import type { ObservedSale, Part, Receipt, Reversal } from '../sales/observed-sale.js';
import type { ShopifyConnection } from './connection.js';
import { centsIn, soldOf } from './items.js';
import { keyOf, type MailingAddress, type Order, type Refund, type Transaction } from './order.js';

/** An authorization is no money yet. */
const SIGNS: Record<string, number> = { SALE: 1, CAPTURE: 1, CHANGE: -1 };
const PAID = ['PAID', 'PARTIALLY_REFUNDED', 'REFUNDED'];
const FULFILLED = ['FULFILLED', 'FULFILLMENT_NOT_REQUIRED'];

const instantOf = (text: string | null | undefined) => (text ? Date.parse(text) : undefined);
const hasSucceeded = ({ status }: Transaction) => status === 'SUCCESS';
const hasFailed = ({ status }: Transaction) => status === 'FAILURE' || status === 'ERROR';

export function observedSaleOf(
  order: Order,
  { settings, livemode }: Pick<ShopifyConnection, 'settings' | 'livemode'>,
): ObservedSale {
  const { purchasingEntity, totalPriceSet } = order;
  const key = keyOf(order.id);
  const sold = soldOf(order);
  const receipts = order.transactions
    .filter((it) => hasSucceeded(it) && SIGNS[it.kind])
    .map((it) => movementOf(it, SIGNS[it.kind]!, order))
    .sort((a, b) => a.at - b.at);
  const refunded = order.refunds.map((refund) => refundedBy(refund, order));
  const reversals = refunded.flatMap((it) => it.reversals).sort((a, b) => a.at - b.at);

  const createdAt = Date.parse(order.createdAt);
  const cancelledAt = instantOf(order.cancelledAt);
  let unpaid = sold.totalCents;
  const paidAt =
    receipts.find(({ amountCents }) => (unpaid -= amountCents) <= 0)?.at ??
    (PAID.includes(order.displayFinancialStatus ?? '') ? (receipts.at(-1)?.at ?? createdAt) : undefined);
  const fulfilledAt = fulfilledAtOf(order, paidAt);
  const isRefunded =
    sumOf(reversals, (it) => (it.state === 'done' ? it.grossCents : 0)) >=
    Math.max(
      sold.totalCents,
      sumOf(receipts, (it) => it.amountCents),
    );
  const progress = {
    createdAt,
    paidAt,
    fulfilledAt,
    isRefunded,
    isTest: order.test,
    isCancelled: Boolean(cancelledAt),
  };
  const [paid, inShop] = [totalPriceSet.presentmentMoney, totalPriceSet.shopMoney].map((it) => Number(it.amount));
  // The date of the last change has whole seconds, and a refund may succeed without moving it.
  const mayChangeUnseen =
    Date.now() - Date.parse(order.updatedAt) < 2000 || reversals.some((it) => it.state === 'pending');
  const billing = contactOf(order.billingAddress, purchasingEntity?.company?.name);
  return {
    keys: [key],
    hints: [],
    objects: [
      { id: key, state: mayChangeUnseen ? null : order.updatedAt },
      ...reversals.map(({ id }) => ({ id, state: null })),
    ],
    ...stageOf({ ...progress, totalCents: sold.totalCents }, settings.issueWhen, livemode),
    ...sold,
    changedAt: Date.parse(order.updatedAt),
    deliveredAt: fulfilledAt,
    payableAt: instantOf(order.paymentTerms?.paymentSchedules.nodes[0]?.dueAt),
    orderNumber: order.name,
    buyerReference: given(order.poNumber),
    currency: order.presentmentCurrencyCode,
    exchangeRate: order.currencyCode === 'EUR' && inShop ? Number((paid! / inShop).toFixed(6)) : undefined,
    ...partiesOf(billing, contactOf(order.shippingAddress), { email: given(order.email) }),
    currentVatId:
      given(purchasingEntity?.location?.taxSettings.taxRegistrationId) ?? given(order.customer?.taxSettings.taxId),
    receipts: [...receipts, ...refunded.flatMap((it) => it.furtherPaybacks)],
    reversals,
    cancellation: cancelledAt ? { id: key, at: cancelledAt } : undefined,
  };
}

function fulfilledAtOf({ displayFulfillmentStatus: status, fulfillments, updatedAt }: Order, paidAt?: number) {
  if (!FULFILLED.includes(status)) return undefined;
  const times = fulfillments.filter((it) => it.status === 'SUCCESS').map(({ createdAt }) => Date.parse(createdAt));
  if (times.length > 0) return Math.max(...times);
  return status === 'FULFILLED' ? (paidAt ?? Date.parse(updatedAt)) : paidAt;
}

function movementOf(transaction: Transaction, sign: number, order: Order): Receipt {
  const { id, gateway, manualPaymentGateway, processedAt, createdAt, amountSet } = transaction;
  return {
    ...meansOf(gateway, manualPaymentGateway),
    reference: keyOf(id, 'transaction'),
    at: Date.parse(processedAt ?? createdAt),
    amountCents: sign * centsIn(amountSet, order),
    // "Mark as paid" follows money that a bank statement may have brought already.
    isRest: manualPaymentGateway && sign > 0,
  };
}

/** A refund is credited for the money that went back, once none of it is pending. That can go back by several ways. */
function refundedBy(refund: Refund, order: Order): { reversals: Reversal[]; furtherPaybacks: Receipt[] } {
  const id = keyOf(refund.id, 'refund');
  const transactions = refund.transactions.nodes.filter(({ kind }) => kind === 'REFUND');
  const isPending = transactions.some((it) => !hasSucceeded(it) && !hasFailed(it));
  const movements = (isPending ? transactions : transactions.filter(hasSucceeded)).map((it) =>
    movementOf(it, -1, order),
  );
  const failed = isPending ? [] : transactions.filter(hasFailed).map((it) => movementOf(it, -1, order));
  const reversalOf = ([first, ...others]: Receipt[], state: Reversal['state'], name: string): Reversal[] => {
    if (!first) return [];
    const { method, provider, amountCents } = first;
    const grossCents = -sumOf([first, ...others], (it) => it.amountCents);
    const at = instantOf(refund.createdAt) ?? first.at;
    const parts = partsOf(refund, order, grossCents);
    return grossCents > 0
      ? [{ id: name, at, state, method, provider, grossCents, paidBackCents: -amountCents, parts }]
      : [];
  };
  // A failed try that the same refund has made good is no debt.
  const owed = failed.filter((one) => !movements.some(({ amountCents }) => amountCents === one.amountCents));
  return {
    reversals: [
      ...reversalOf(movements, isPending ? 'pending' : 'done', id),
      ...reversalOf(owed, 'failed', movements.length > 0 ? `${id}:failed` : id),
    ],
    furtherPaybacks: isPending ? [] : movements.slice(1),
  };
}

/** With gross prices, Shopify's docs leave open whether these amounts include their tax. The money tells. */
function partsOf({ refundLineItems, refundShippingLines }: Refund, order: Order, moneyCents: number): Part[] {
  const reading = (linesAreNet: boolean, shippingIsNet: boolean): Part[] => [
    ...refundLineItems.nodes.map(({ lineItem, quantity, subtotalSet, totalTaxSet }) => ({
      itemId: lineItem.id,
      quantity,
      grossCents: centsIn(subtotalSet, order) + (linesAreNet ? centsIn(totalTaxSet, order) : 0),
    })),
    ...refundShippingLines.nodes.map(({ shippingLine, subtotalAmountSet, taxAmountSet }) => ({
      itemId: shippingLine.id ?? undefined,
      grossCents: centsIn(subtotalAmountSet, order) + (shippingIsNet ? centsIn(taxAmountSet, order) : 0),
    })),
  ];
  const readings = order.taxesIncluded
    ? [reading(false, false), reading(false, true), reading(true, true)]
    : [reading(true, true)];
  const parts = readings.find((it) => sumOf(it, ({ grossCents }) => grossCents) === moneyCents) ?? readings[0]!;
  return parts.filter(({ grossCents }) => grossCents !== 0);
}

function contactOf(address: MailingAddress | null, company?: string) {
  return addressOf({
    company: given(address?.company) ?? company,
    name: given(address?.name),
    street: given(address?.address1),
    street2: given(address?.address2),
    postcode: given(address?.zip),
    city: given(address?.city),
    region: given(address?.provinceCode),
    country: given(address?.countryCodeV2),
  });
}
