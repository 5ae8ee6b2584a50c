import { render } from '../../dist/src/documents/render.js';
import { draftCancellation } from '../../dist/src/domain/corrections/draft-cancellation.js';
import { draftCreditNote } from '../../dist/src/domain/corrections/draft-credit-note.js';
import { draftInvoice } from '../../dist/src/domain/draft-invoice.js';
import { line, SELLER } from '../support/api.js';

export { line };
export const GERMAN_BUYER = {
  name: 'Müller GmbH & Co. KG',
  street: 'Heidestraße 17',
  postcode: '51147',
  city: 'Köln',
  email: 'einkauf@example.com',
};
const AUSTRIAN = { ...GERMAN_BUYER, name: 'Alpen AG', street: 'Ring 2', postcode: '1010', city: 'Wien', country: 'AT' };
const AUSTRIAN_BUSINESS = { ...AUSTRIAN, vatId: 'ATU12345678' };
const SWISS = { ...AUSTRIAN, postcode: '8001', city: 'Zürich', country: 'CH' };

const untaxed = (vatCategory, fields) => line({ vatCategory, vatRatePercent: 0, quantity: 3, ...fields });

const contextOf = (seller, sandbox = false) => ({ today: '2026-05-20', seller, sandbox, language: 'de' });

/** A draft with what issuing adds to it, as it comes back from the database. */
export function finalize(draft, number = draft.type === 'invoice' ? 'RE-2026-1' : 'RK-2026-1') {
  const id = '0199a1b2-0000-7000-8000-000000000001';
  return JSON.parse(
    JSON.stringify({ ...draft, id, status: 'finalized', number, createdAt: '2026-05-20T10:00:00.000Z' }),
  );
}

/** An invoice with all that XRechnung needs. */
export function invoice({ seller, sandbox, ...request } = {}) {
  const defaults = { issueDate: '2026-05-02', recipient: GERMAN_BUYER, buyerReference: '04011000-12345-03' };
  const context = contextOf({ ...SELLER, oss: true, ...seller }, sandbox);
  return finalize(draftInvoice({ ...defaults, lines: [line()], ...request }, context));
}

export function creditNote(original, request = { items: [{ line: 0, quantity: 1 }], reason: 'Rücksendung' }) {
  return finalize(draftCreditNote(original, [], request, contextOf(original.seller)));
}

export function cancellation(original, earlier = []) {
  return finalize(draftCancellation(original, earlier, { reason: 'Irrtum' }, contextOf(original.seller)));
}

export const fileOf = (document, format, logo) => render(document, format, logo).bytes;
export const pdfOf = (document, logo) => fileOf(document, 'pdf', logo);

/** A request for each tax case. */
export const TAX_CASE_REQUESTS = {
  domestic: { lines: [line({ quantity: 3 }), line({ name: 'Handbuch', vatRatePercent: 7 })] },
  oss: { recipient: AUSTRIAN, lines: [line({ quantity: 3, vatRatePercent: 20 })] },
  zeroRated: { lines: [untaxed('Z')] },
  intraEuGoods: { recipient: AUSTRIAN_BUSINESS, lines: [untaxed('K')] },
  euService: { recipient: AUSTRIAN_BUSINESS, lines: [untaxed('AE')] },
  domesticReverseCharge: { recipient: { ...GERMAN_BUYER, vatId: 'DE811907980' }, lines: [untaxed('AE')] },
  export: { recipient: SWISS, lines: [untaxed('G')] },
  notTaxable: { recipient: { ...SWISS, vatId: 'CHE116281710' }, lines: [untaxed('O')] },
  smallBusiness: { seller: { smallBusiness: true, vatId: undefined }, lines: [untaxed('E')] },
  exempt: { lines: [untaxed('E', { exemptionReason: 'Steuerfrei nach § 4 Nr. 21 UStG' })] },
};

export const manyLines = (count) =>
  Array.from({ length: count }, (_, index) =>
    line({
      name: `Artikel ${index + 1} aus dem Sortiment`,
      quantity: 1 + (index % 7),
      unitPriceCents: 199 + 137 * index,
      vatRatePercent: index % 3 === 2 ? 7 : 19,
    }),
  );

/** Every text at its limit, made of `filler`, and the longest figures. */
export function longestRequest(filler) {
  const text = (length) => filler.repeat(length).slice(0, length).trim();
  const address = { name: text(200), street: text(100), street2: text(100), postcode: text(20), city: text(100) };
  const email = `${'m'.repeat(64)}@${'w'.repeat(60)}.${'w'.repeat(60)}.${'w'.repeat(59)}.example`;
  const servicePeriod = { from: '2026-01-01', to: '2026-04-30' };
  const long = { name: text(200), description: text(2000), sku: text(100), servicePeriod, unitCode: 'E49' };
  return {
    seller: { ...address, email, phone: '1'.repeat(40), contactName: text(200), legalNotice: text(500) },
    recipient: { ...address, email, customerNumber: text(64), vatId: 'DE811907980' },
    shipTo: address,
    servicePeriod,
    buyerReference: text(100),
    orderReference: text(100),
    note: text(4000),
    dueDate: '2026-06-01',
    cashDiscount: { days: 14, percent: 2.25 },
    lines: [
      line({ ...long, quantity: 999_999.999999, unitPriceCents: 400_000_000_000, priceBaseQuantity: 999_999.999999 }),
      line({ ...long, quantity: -1, unitPriceCents: 350_000_000_000, discountPercent: 1.25 }),
      untaxed('E', { exemptionReason: text(500) }),
    ],
    discounts: [{ reason: text(200), percent: 12.25 }],
    charges: [{ reason: text(200), amountCents: 490 }],
    payments: [{ amountCents: 100, method: 'voucher', reference: text(100) }],
  };
}

export const HOSTILE_TEXT = `<b>"A" & 'B'</b> ]]> &amp; (\\) #ABC# Ελλάδα Жук Łódź → ≤ ✓ 株式会社 مرحبا 👩‍💻`;

/** Documents that between them use every part of the layout and of the XML. */
export const SHOWCASE = {
  'one-line': () => invoice({ dueDate: '2026-05-16' }),
  'many-lines': () => invoice({ lines: manyLines(200), dueDate: '2026-05-16' }),
  'longest-words': () => invoice(longestRequest('Größenwahn und Maßarbeit ')),
  'longest-unbroken': () => invoice(longestRequest('W')),
  'gross-paid': () =>
    invoice({
      pricesIncludeVat: true,
      orderReference: '10452',
      lines: [
        line({ name: 'Kaffeemühle', sku: 'KM-2', unitCode: 'H87', unitPriceCents: 9999, discountPercent: 10 }),
        line({
          name: 'Espresso',
          quantity: 750,
          unitCode: 'GRM',
          unitPriceCents: 349,
          priceBaseQuantity: 100,
          vatRatePercent: 7,
        }),
      ],
      discounts: [{ reason: 'Gutscheincode MAI', amountCents: 1000 }],
      charges: [{ reason: 'Versand', amountCents: 490, vatCategory: 'S', vatRatePercent: 19 }],
      payments: [{ amountCents: 11107, method: 'card' }],
    }),
  'reverse-charge-english': () =>
    invoice({
      language: 'en',
      recipient: AUSTRIAN_BUSINESS,
      servicePeriod: { from: '2026-04-01', to: '2026-04-30' },
      lines: [untaxed('AE', { name: 'Consulting', quantity: 12.5, unitCode: 'HUR', unitPriceCents: 14000 })],
      dueDate: '2026-06-01',
      cashDiscount: { days: 14, percent: 2 },
    }),
  'credit-note': () => creditNote(invoice(TAX_CASE_REQUESTS.domestic)),
  'foreign-currency': () => invoice({ currency: 'USD', exchangeRate: 1.0834, language: 'en', sandbox: true }),
  yen: () => invoice({ currency: 'JPY', exchangeRate: 163.2, lines: [line({ quantity: 1.5, unitPriceCents: 333 })] }),
  'mixed-cases': () =>
    invoice({ lines: [line(), ...TAX_CASE_REQUESTS.zeroRated.lines, ...TAX_CASE_REQUESTS.exempt.lines] }),
  'hostile-text': () =>
    invoice({
      seller: { name: HOSTILE_TEXT, accentColor: '#FFEE00' },
      recipient: { ...GERMAN_BUYER, name: HOSTILE_TEXT },
      lines: [line({ name: HOSTILE_TEXT, description: `${HOSTILE_TEXT}\n\n\n\nZeile 2` })],
      note: `#XYZ#${HOSTILE_TEXT}`,
    }),
  'small-amount': () =>
    invoice({ recipient: undefined, buyerReference: undefined, seller: { iban: undefined, bic: undefined } }),
  replacement: () => ({ ...invoice(), replaces: { number: 'RE-2025-9', issueDate: '2025-12-30' } }),
};
