import type { AttentionReason } from '#service/stripe/mapping/reasons.js';
import { get, Refusal, type Schemas } from './api.js';
import { documentLink } from './documents.js';
import { card, h, heading, notice, quiet, small, type Child } from './dom.js';
import { day, money, t } from './language.js';
import { pager, pagerCursor } from './pager.js';
import type { Context } from './screen.js';

const reasonNames = (): Record<AttentionReason, string> => ({
  ADDRESS_MISSING: t('Name oder Anschrift fehlt', 'Name or address missing'),
  VAT_UNKNOWN: t('Steuersatz unbekannt', 'VAT rate unknown'),
  FOREIGN_TAX: t('Ausländische Steuer berechnet', 'Foreign tax charged'),
  EXCHANGE_RATE_MISSING: t('Wechselkurs fehlt', 'Exchange rate missing'),
  TOTAL_MISMATCH: t('Positionen ergeben nicht die Summe', 'Lines do not add up'),
  NEGATIVE_TOTAL: t('Summe unter null', 'Total below zero'),
  INVOICE_REFUSED: t('Rechnung abgelehnt', 'Invoice refused'),
  SHARED_PAYMENT: t('Eine Zahlung für mehrere Rechnungen', 'One payment for several invoices'),
  OBJECTS_MISSING: t('Daten bei Stripe unvollständig', 'Incomplete data at Stripe'),
  KEY_CONFLICT: t('Schlüssel gehört zu einer anderen Rechnung', 'Key belongs to another invoice'),
  AMOUNT_DIFFERS: t('Rechnungsbetrag weicht ab', 'Invoice amount differs'),
  POSSIBLE_DUPLICATE: t('Mögliche Doppelrechnung', 'Possible duplicate invoice'),
  INVOICE_MISSING: t('Rechnung fehlt', 'Invoice missing'),
  CREDIT_NOTE_MISSING: t('Rechnungskorrektur fehlt', 'Credit note missing'),
  POSSIBLE_DUPLICATE_CREDIT: t('Mögliche doppelte Korrektur', 'Possible duplicate credit note'),
  CREDIT_REFUSED: t('Rechnungskorrektur abgelehnt', 'Credit note refused'),
  REFUND_WITHOUT_INVOICE: t('Erstattung ohne Rechnung', 'Refund without an invoice'),
  REFUND_FAILED: t('Erstattung fehlgeschlagen', 'Refund failed'),
  CREDIT_NOTE_VOIDED: t('Korrektur bei Stripe aufgehoben', 'Credit note voided at Stripe'),
  DISPUTE: t('Zahlung angefochten', 'Payment disputed'),
});

/** Nothing if the tenant does not use Stripe. */
export function stripeConnection(): Promise<Schemas['StripeAnswer'] | undefined> {
  return get<Schemas['StripeAnswer']>('stripe').catch((error: unknown) => {
    if (error instanceof Refusal && error.status === 404) return undefined;
    throw error;
  });
}

export function connectionNotice({ problem }: Schemas['StripeAnswer']): Child {
  const text = t(
    'Stripe ist nicht erreichbar. Verkäufe können fehlen.',
    'Stripe cannot be reached. Sales may be missing.',
  );
  return problem && notice('warning', text, h('small', { lang: 'en' }, problem.detail));
}

export async function stripeScreen({ query, settings }: Context): Promise<Child> {
  const [connection, { data, nextCursor }] = await Promise.all([
    stripeConnection(),
    get<Schemas['SalePage']>('stripe/sales', { status: 'needsAttention', limit: 25, cursor: pagerCursor(query) }),
  ]);
  const nothing = connection
    ? t('Kein Verkauf wartet auf eine Entscheidung.', 'No sale is waiting for a decision.')
    : t('Stripe ist nicht verbunden.', 'Stripe is not connected.');
  const whoDecides = t(
    'Diese Verkäufe klärt der Verkäufer über die API. Danach verschwinden sie von der Liste.',
    'The seller settles these sales through the API. They then leave this list.',
  );
  return [
    heading(t('Stripe: zu klären', 'Stripe: needs attention'), settings.seller.name),
    connection && connectionNotice(connection),
    data.length === 0 ? card(h('p', 'empty', nothing)) : h('div', 'stack', quiet(whoDecides), data.map(saleCard)),
    pager('stripe', query, nextCursor),
  ];
}

function saleCard({
  key,
  soldOn,
  recipientName,
  totalCents,
  currency,
  invoiceNumber,
  findings,
}: Schemas['SaleAnswer']) {
  const about = small(`${day(soldOn)} · `, h('code', '', key), invoiceNumber && [' · ', documentLink(invoiceNumber)]);
  const name = h('h2', '', recipientName ?? t('Ohne Namen', 'No name'));
  return card(
    h('div', 'row apart', h('div', '', name, about), h('strong', '', money(totalCents, currency))),
    findings.map(({ reason, detail }) =>
      notice('warning', h('strong', '', reasonNames()[reason as AttentionReason]), h('small', { lang: 'en' }, detail)),
    ),
  );
}
