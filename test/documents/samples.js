import { hash } from 'node:crypto';
import { renderReminderPdf } from '../../dist/src/documents/pdf/reminder-pdf.js';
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
const AUSTRIAN_BUSINESS = { ...AUSTRIAN, vatId: 'ATU13585627' };
const SWISS = { ...AUSTRIAN, postcode: '8001', city: 'Zürich', country: 'CH' };

const untaxed = (vatCategory, fields) => line({ vatCategory, vatRatePercent: 0, quantity: 3, ...fields });

const contextOf = (seller, sandbox = false) => ({ today: '2026-05-20', seller, sandbox, language: 'de' });

/** A draft with what issuing adds to it, as it comes back from the database. */
export function finalize(draft, number = draft.corrects ? 'RK-2026-1' : 'RE-2026-1') {
  const id = '0199a1b2-0000-7000-8000-000000000001';
  return JSON.parse(
    JSON.stringify({ ...draft, id, status: 'finalized', number, createdAt: '2026-05-20T10:00:00.000Z' }),
  );
}

/** An invoice with all that XRechnung needs. */
export function invoice({ seller, sandbox, cashBasis, ...request } = {}, downPayments = []) {
  const defaults = { issueDate: '2026-05-02', recipient: GERMAN_BUYER, buyerReference: '04011000-12345-03' };
  const context = contextOf({ ...SELLER, oss: true, ...seller }, sandbox);
  if (cashBasis) Object.assign(context, { cashBasis, today: request.issueDate });
  return finalize(draftInvoice({ ...defaults, lines: [line()], ...request }, context, downPayments));
}

export function creditNote(original, request = { items: [{ line: 0, quantity: 1 }], reason: 'Rücksendung' }) {
  return finalize(draftCreditNote(original, [], request, contextOf(original.seller)));
}

export function cancellation(original, earlier = []) {
  return finalize(draftCancellation(original, earlier, { reason: 'Irrtum' }, contextOf(original.seller)));
}

export const TIME_SHEET = Buffer.from('Tag;Stunden\n1;8\n');
const FILES = new Map([[hash('sha256', TIME_SHEET), TIME_SHEET]]);

export const fileOf = (document, format, logo) => render(document, format, logo, FILES).bytes;
export const pdfOf = (document, logo) => fileOf(document, 'pdf', logo);

export function reminderPdf(fields) {
  const reminded = fields?.invoice ?? invoice({ dueDate: '2026-05-16' });
  const dates = { issueDate: '2026-06-01', payBy: '2026-06-11', createdAt: '2026-06-01T08:00:00.000Z' };
  const amounts = { openCents: reminded.totals.dueCents, feeCents: 0, interestCents: 0 };
  return renderReminderPdf({ invoice: reminded, seller: reminded.seller, level: 1, ...dates, ...amounts, ...fields })
    .bytes;
}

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
  voucher: { lines: [line({ quantity: 3 }), untaxed(undefined, { name: 'Gutschein', taxCase: 'voucher' })] },
  passThrough: { lines: [untaxed(undefined, { name: 'Gerichtsgebühr', taxCase: 'passThrough' })] },
  margin: { lines: [untaxed(undefined, { name: 'Fahrrad', taxCase: 'margin', purchasePriceCents: 3817 })] },
};

function paidDownPayment(number, fields) {
  const request = { type: 'downPayment', issueDate: '2026-03-02', ...fields };
  const document = { ...invoice(request), number, id: number };
  const payments = [{ amountCents: document.totals.grossCents, method: 'transfer', paidOn: '2026-03-09' }];
  return { invoice: document, corrections: [], payments };
}

export function finalInvoice(fields) {
  const { pricesIncludeVat } = fields;
  const downPayments = [
    paidDownPayment('RE-2025-7', { pricesIncludeVat, lines: [line({ unitPriceCents: 300_000 })] }),
    paidDownPayment('RE-2025-8', { pricesIncludeVat, lines: [line(), line({ vatRatePercent: 7 })] }),
  ];
  return invoice({ deducts: ['RE-2025-7', 'RE-2025-8'], ...fields }, downPayments);
}

/** Every field that only passes through. `text` gives a value of up to so many characters for a name. */
export function everyParticular(text = (name) => name) {
  const texts = (names, length = 100) => Object.fromEntries(names.split(' ').map((name) => [name, text(name, length)]));
  const references = 'order salesOrder contract project tender despatch receipt object accounting';
  const firm = {
    ...texts('street3 region registrationNumber'),
    ...texts('tradingName', 200),
    registrationScheme: '0088',
    electronicAddress: { scheme: '0204', id: text('Leitweg', 254) },
  };
  const [[sha256, { length: sizeBytes }]] = FILES;
  return {
    seller: {
      ...firm,
      ...texts('accountName', 200),
      identifiers: [{ scheme: '0088', id: '4012345000009' }, { id: text('identifier', 100) }],
      otherAccounts: Array(3).fill({ iban: 'DE89370400440532013000', bic: 'COBADEFFXXX' }),
      creditorId: 'DE98ZZZ09999999999',
      payee: { name: text('payee', 200), id: '74' },
      taxRepresentative: { name: text('representative', 200), vatId: 'DE811907980', country: 'DE' },
    },
    recipient: {
      ...GERMAN_BUYER,
      ...firm,
      contact: { name: text('contact', 200), phone: '0221 1', email: 'v@example.com' },
    },
    ...texts(`${references.replaceAll(' ', 'Reference ')}Reference supplierNumber deliveryLocation`),
    deliveryDate: '2026-04-30',
    servicePeriod: { from: '2026-01-01', to: '2026-04-30' },
    taxPointDate: '2026-04-30',
    exemptionCode: 'VATEX-EU-132-1I',
    vatCurrency: { currency: 'GBP', exchangeRate: 0.8612 },
    precedingInvoice: { number: text('preceding', 100) },
    notes: [{ subject: 'ADU', text: text('notes', 4000) }],
    paymentTerms: `${text('paymentTerms', 900)}\n#1001 bitte angeben\n#SKONTO#TAGE=7#PROZENT=3.00#`,
    paymentReference: text('paymentReference', 140),
    paymentMeans: { text: text('paymentMeans', 200) },
    attachments: [
      { fileName: 'Übersicht "Mai".csv', mediaType: 'text/csv', sha256, sizeBytes, description: text('attached', 200) },
      { id: text('link', 200), url: 'https://example.com/agb?a=1&b=2' },
    ],
    lines: [
      line({
        ...texts('id note buyerSku orderLine objectReference accountingReference'),
        quantity: 3,
        priceBaseQuantity: 2,
        gtin: '4012345678901',
        classifications: [{ scheme: 'HS', id: text('classification', 100) }],
        attributes: [{ name: text('Farbe', 100), value: text('rot', 200) }],
        listPriceCents: 5500,
      }),
      ...TAX_CASE_REQUESTS.exempt.lines,
    ],
    discounts: [{ reason: 'Treue', reasonCode: '95', amountCents: 100, baseCents: 3000, vatRatePercent: 19 }],
    charges: [{ reason: 'Fracht', reasonCode: 'FC', amountCents: 490 }],
  };
}

export const DIRECT_DEBIT = { mandateId: 'M-1001', signedOn: '2026-01-15', iban: 'DE89370400440532013000' };

export const NAMES_IN_OTHER_SCRIPTS = [
  '山田商事株式会社 𠮷田髙﨑',
  '北京这个科技有限公司（上海）',
  '臺灣積體電路',
  '삼성전자 주식회사',
  'شركة السلام للتجارة',
  'חברת שלום בע״מ',
  'บริษัท น้ำที่ดี จำกัด',
  'क्षत्रिय शर्मा',
  'Հայաստան საქართველო',
];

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
  'down-payment': () => invoice({ type: 'downPayment', deliveryDate: '2026-09-01', dueDate: '2026-05-16' }),
  'down-payment-without-date': () => invoice({ type: 'downPayment', language: 'en' }),
  'final-invoice': () => finalInvoice({ lines: [line({ unitPriceCents: 1_000_000 }), line({ vatRatePercent: 7 })] }),
  'final-invoice-gross': () => finalInvoice({ pricesIncludeVat: true, lines: [line({ unitPriceCents: 999_999 })] }),
  'final-invoice-negative': () => finalInvoice({ lines: [line({ unitPriceCents: 250_000 })] }),
  'final-invoice-cancelled': () => cancellation(SHOWCASE['final-invoice']()),
  pfand: () =>
    invoice({
      pricesIncludeVat: true,
      expectedGrossCents: -460,
      lines: [
        line({ unitPriceCents: 200, vatRatePercent: 7 }),
        line({ name: 'Pfand', unitPriceCents: 330, quantity: -2 }),
      ],
    }),
  'pfand-cancelled': () => cancellation(SHOWCASE.pfand()),
  'all-of-category-e': () =>
    invoice({ lines: ['voucher', 'passThrough', 'margin', 'exempt'].flatMap((name) => TAX_CASE_REQUESTS[name].lines) }),
  'building-work': () =>
    invoice({ recipient: { ...GERMAN_BUYER, registrationNumber: 'HRB 4711' }, lines: [untaxed('AE')] }),
  'cash-basis': () => invoice({ cashBasis: true, issueDate: '2028-01-03' }),
  'direct-debit': () =>
    invoice({ seller: { creditorId: 'DE98ZZZ09999999999' }, directDebit: DIRECT_DEBIT, dueDate: '2026-05-16' }),
  card: () => invoice({ paymentMeans: { method: 'card', cardLastDigits: '4242', cardHolder: 'Erika Muster' } }),
  'every-particular': () => invoice(everyParticular()),
  'every-particular-cancelled': () => cancellation(invoice(everyParticular())),
  'longest-particulars': () => invoice(everyParticular((name, length) => name.padEnd(length, 'W'))),
  'sales-order-only': () => invoice({ salesOrderReference: 'A-1' }),
  kosovo: () => invoice({ recipient: { ...SWISS, country: 'XK', vatId: '330012345' }, lines: [untaxed('G')] }),
  'other-scripts': () =>
    invoice({
      recipient: {
        ...SWISS,
        name: '山田商事株式会社',
        street: '千代田1-1',
        postcode: '100-0001',
        city: '千代田区',
        region: '東京都',
        country: 'JP',
      },
      lines: NAMES_IN_OTHER_SCRIPTS.map((name) => untaxed('G', { name, description: `${name} (1) `.repeat(6).trim() })),
    }),
  replacement: () => ({ ...invoice(), replaces: { number: 'RE-2025-9', issueDate: '2025-12-30' } }),
};
