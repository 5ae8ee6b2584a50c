import type Stripe from 'stripe';
import { sumOf } from '../../domain/money.js';
import { chargeOf, idOf, type Billing, type Sale } from '../mapping/sale.js';
import type { Anchor } from './events.js';
import { everything, isWithheld, PAGE, type StripeApi } from './stripe-api.js';

/** What the object that an event names tells about its sale. */
interface Lead {
  intentId?: string;
  invoiceId?: string;
  session?: Stripe.Checkout.Session;
  payment?: Stripe.InvoicePayment;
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

  const fetchIntent = (id: string) =>
    v1.paymentIntents.retrieve(id, { expand: ['latest_charge.balance_transaction', 'latest_charge.refunds'] });
  const named = lead.intentId ? await fetchIntent(lead.intentId) : undefined;
  let links = lead.payment ? [lead.payment] : [];
  let sharedPayment = false;
  if (named && !invoiceId) {
    // A payment that names an invoice spares the search for a session.
    const namesInvoice = named.payment_details?.order_reference?.startsWith('in_');
    if (!namesInvoice) session ??= await findSession(api, { payment_intent: named.id });
    if (!session || session.invoice_creation?.enabled) links = await paymentsMadeBy(api, named.id);
    const invoiceIds = invoiceIdsOf(links);
    sharedPayment = invoiceIds.length > 1;
    invoiceId = sharedPayment ? undefined : (invoiceIds[0] ?? idOf(session?.invoice));
  }
  const billing = invoiceId ? await gatherBilling(api, invoiceId, links, lead.creditNote) : undefined;

  const intents: Stripe.PaymentIntent[] = [];
  const invoiceIntentIds = billing?.payments.map(({ payment }) => idOf(payment.payment_intent)) ?? [];
  for (const id of new Set([...invoiceIntentIds, named?.id])) {
    if (!id) continue;
    const intent = id === named?.id ? named : await fetchIntent(id);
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
  const calculationId = session || billing ? undefined : named?.hooks?.inputs?.tax?.calculation;
  return {
    calculation: calculationId ? await findCalculation(api, calculationId) : undefined,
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
    case 'invoice_payment': {
      const payment = await v1.invoicePayments.retrieve(id);
      return { payment, invoiceId: idOf(payment.invoice) };
    }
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

async function gatherBilling(
  api: StripeApi,
  id: string,
  knownPayments: Stripe.InvoicePayment[],
  knownCreditNote?: Stripe.CreditNote,
): Promise<Billing> {
  const { v1 } = api;
  const invoice = await v1.invoices.retrieve(id, { expand: ['shipping_cost.taxes'] });
  const lines = invoice.lines.has_more ? await everything(v1.invoices.listLineItems(id, PAGE)) : invoice.lines.data;
  const isAll = (payments: Stripe.InvoicePayment[]) =>
    sumOf(payments, (it) => it.amount_paid ?? 0) === invoice.amount_paid;
  // A sent invoice is issued while it is open, and needs the id of the payment that it waits for.
  const needsList =
    !isAll(knownPayments) || invoice.amount_overpaid > 0 || invoice.collection_method === 'send_invoice';
  const payments = needsList ? await everything(v1.invoicePayments.list({ invoice: id, ...PAGE })) : knownPayments;
  if (!isAll(payments) && invoice.amount_paid_off_stripe === undefined) {
    const expanded = v1.invoices.retrieve(id, { expand: ['amount_paid_off_stripe'] });
    invoice.amount_paid_off_stripe = (await expanded).amount_paid_off_stripe;
  }

  // A voided credit note leaves no trace in the invoice's sums. Its own event and the sweep lead to it.
  const isCredited = invoice.pre_payment_credit_notes_amount + invoice.post_payment_credit_notes_amount > 0;
  const listed = isCredited || knownCreditNote ? await everything(v1.creditNotes.list({ invoice: id, ...PAGE })) : [];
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

async function paymentsMadeBy({ v1 }: StripeApi, intentId: string): Promise<Stripe.InvoicePayment[]> {
  const payment = { type: 'payment_intent', payment_intent: intentId } as const;
  return (await everything(v1.invoicePayments.list({ payment, ...PAGE }))).filter(isCurrent);
}

const invoiceIdsOf = (payments: Stripe.InvoicePayment[]) => [
  ...new Set(payments.flatMap((it) => idOf(it.invoice) ?? [])),
];

/** Stripe keeps a calculation for 90 days, and reading it takes a permission of its own. */
function findCalculation({ v1 }: StripeApi, id: string): Promise<Stripe.Tax.Calculation | undefined> {
  return v1.tax.calculations
    .retrieve(id)
    .catch((error: unknown) => (isWithheld(error) ? undefined : Promise.reject(error)));
}

async function paysOtherInvoices(api: StripeApi, intent: Stripe.PaymentIntent, billing: Billing): Promise<boolean> {
  const share = billing.payments.find(({ payment }) => idOf(payment.payment_intent) === intent.id)?.amount_paid;
  if (!share || share >= intent.amount_received) return false;
  return invoiceIdsOf(await paymentsMadeBy(api, intent.id)).length > 1;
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
