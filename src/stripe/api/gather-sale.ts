import type Stripe from 'stripe';
import { chargeOf, idOf, type Billing, type Sale } from '../mapping/sale.js';
import type { Anchor } from './anchor.js';
import { everything, PAGE, type StripeApi } from './stripe-api.js';

/** What the object that an event names tells about its sale. */
interface Lead {
  intentId?: string;
  invoiceId?: string;
  session?: Stripe.Checkout.Session;
  refund?: Stripe.Refund;
  creditNote?: Stripe.CreditNote;
  dispute?: Stripe.Dispute;
}

/**
 * Fetches the present state of the whole sale that one object belongs to.
 * Gives undefined for a charge that was made without a PaymentIntent, and for what hangs on one.
 */
export async function gatherSale(api: StripeApi, anchor: Anchor): Promise<Sale | undefined> {
  const lead = await follow(api, anchor);
  const { v1 } = api;
  let { session, invoiceId } = lead;
  if (!session && !invoiceId && !lead.intentId) return undefined;

  let sharedPayment = false;
  if (lead.intentId && !invoiceId) {
    session ??= await findSession(api, { payment_intent: lead.intentId });
    const invoiceIds = session && !session.invoice_creation?.enabled ? [] : await invoicesPaidBy(api, lead.intentId);
    sharedPayment = invoiceIds.length > 1;
    invoiceId = sharedPayment ? undefined : (invoiceIds[0] ?? idOf(session?.invoice));
  }
  const billing = invoiceId ? await gatherBilling(api, invoiceId, lead.creditNote) : undefined;

  const intents: Stripe.PaymentIntent[] = [];
  const invoiceIntentIds = billing?.payments.map(({ payment }) => idOf(payment.payment_intent)) ?? [];
  for (const id of new Set([...invoiceIntentIds, lead.intentId])) {
    if (!id) continue;
    const expand = ['latest_charge.balance_transaction', 'latest_charge.refunds'];
    const intent = await v1.paymentIntents.retrieve(id, { expand });
    if (billing && (await paysOtherInvoices(api, intent, billing))) sharedPayment = true;
    else intents.push(intent);
  }
  if (billing) session ??= await findSessionOfInvoice(api, billing.invoice, intents[0]);

  const refunds: Stripe.Refund[] = [];
  const disputes: Stripe.Dispute[] = [];
  for (const intent of intents) {
    const charge = chargeOf(intent);
    const filter = { payment_intent: intent.id, ...PAGE };
    if (charge?.refunds?.has_more === false) refunds.push(...charge.refunds.data);
    else if (charge) refunds.push(...(await everything(v1.refunds.list(filter))));
    if (charge?.disputed) disputes.push(...(await everything(v1.disputes.list(filter))));
  }
  const sessionLines =
    session && !billing
      ? await everything(v1.checkout.sessions.listLineItems(session.id, { expand: ['data.taxes'], ...PAGE }))
      : [];
  return {
    intents,
    session,
    sessionLines,
    billing,
    sharedPayment,
    refunds: oldestFirst(refunds, lead.refund),
    disputes: oldestFirst(disputes, lead.dispute),
  };
}

async function follow({ v1 }: StripeApi, { kind, id }: Anchor): Promise<Lead> {
  switch (kind) {
    case 'payment_intent':
      return { intentId: id };
    case 'invoice':
      return { invoiceId: id };
    case 'invoice_payment':
      return { invoiceId: idOf((await v1.invoicePayments.retrieve(id)).invoice) };
    case 'charge':
      return { intentId: idOf((await v1.charges.retrieve(id)).payment_intent) };
    case 'checkout.session': {
      const session = await v1.checkout.sessions.retrieve(id, { expand: ['shipping_cost.taxes'] });
      return { session, intentId: idOf(session.payment_intent), invoiceId: idOf(session.invoice) };
    }
    case 'refund': {
      const refund = await v1.refunds.retrieve(id);
      return { refund, intentId: idOf(refund.payment_intent) };
    }
    case 'credit_note': {
      const creditNote = await v1.creditNotes.retrieve(id);
      return { creditNote, invoiceId: idOf(creditNote.invoice) };
    }
    case 'dispute': {
      const dispute = await v1.disputes.retrieve(id);
      return { dispute, intentId: idOf(dispute.payment_intent) };
    }
  }
}

async function gatherBilling(api: StripeApi, id: string, knownCreditNote?: Stripe.CreditNote): Promise<Billing> {
  const { v1 } = api;
  const invoice = await v1.invoices.retrieve(id, { expand: ['shipping_cost.taxes'] });
  const lines = invoice.lines.has_more ? await everything(v1.invoices.listLineItems(id, PAGE)) : invoice.lines.data;
  const payments = await everything(v1.invoicePayments.list({ invoice: id, ...PAGE }));

  // A voided credit note leaves no trace in the invoice's sums.
  const listed = await everything(v1.creditNotes.list({ invoice: id, ...PAGE }));
  const creditNotes: Billing['creditNotes'] = [];
  for (const creditNote of oldestFirst(listed, knownCreditNote)) {
    const { has_more, data } = creditNote.lines;
    creditNotes.push({
      creditNote,
      lines: has_more ? await everything(v1.creditNotes.listLineItems(creditNote.id, PAGE)) : data,
    });
  }

  const taxRates: Billing['taxRates'] = {};
  for (const line of [...lines, ...creditNotes.flatMap((note) => note.lines)]) {
    for (const { tax_rate_details: details } of line.taxes ?? []) {
      if (details) taxRates[details.tax_rate] ??= await api.taxRate(details.tax_rate);
    }
  }
  return { invoice, lines, payments: payments.filter(isCurrent), taxRates, creditNotes };
}

const isCurrent = ({ status }: Stripe.InvoicePayment) => status !== 'canceled';

async function invoicesPaidBy({ v1 }: StripeApi, intentId: string): Promise<string[]> {
  const payment = { type: 'payment_intent', payment_intent: intentId } as const;
  const links = await everything(v1.invoicePayments.list({ payment, ...PAGE }));
  return [...new Set(links.filter(isCurrent).flatMap(({ invoice }) => idOf(invoice) ?? []))];
}

async function paysOtherInvoices(api: StripeApi, intent: Stripe.PaymentIntent, billing: Billing): Promise<boolean> {
  const share = billing.payments.find(({ payment }) => idOf(payment.payment_intent) === intent.id)?.amount_paid;
  if (!share || share >= intent.amount_received) return false;
  return (await invoicesPaidBy(api, intent.id)).length > 1;
}

async function findSession({ v1 }: StripeApi, filter: Stripe.Checkout.SessionListParams) {
  return (await v1.checkout.sessions.list({ ...filter, expand: ['data.shipping_cost.taxes'], limit: 1 })).data[0];
}

/** A subscription's session belongs to its first invoice only. */
async function findSessionOfInvoice(api: StripeApi, invoice: Stripe.Invoice, intent?: Stripe.PaymentIntent) {
  const subscription = idOf(invoice.parent?.subscription_details?.subscription);
  if (!subscription) return intent && findSession(api, { payment_intent: intent.id });
  return invoice.billing_reason === 'subscription_create' ? findSession(api, { subscription }) : undefined;
}

/** Stripe lists the newest first, and a list can lag behind an object that was fetched by its id. */
function oldestFirst<T extends { id: string; created: number }>(listed: T[], fetched?: T): T[] {
  const all = fetched && !listed.some(({ id }) => id === fetched.id) ? [fetched, ...listed] : listed;
  return all.toReversed().sort((a, b) => a.created - b.created);
}
