import { randomUUID } from 'node:crypto';
import { bodyOf, line, RECIPIENT } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';
import { DATEV_NUMBERS } from './files.js';

export const AWKWARD_NAMES = ['=1+1', 'Łódź "Söhne"; AG', '<script>alert(1)</script>', '@SUM(A1)', '東京 & Co. 😀'];

const abroad = (country, vatId) => ({ ...RECIPIENT, name: `Kunde ${country}`, postcode: '1010', country, vatId });
const untaxed = (vatCategory, fields) => [line({ vatCategory, vatRatePercent: 0, unitPriceCents: 12_345, ...fields })];
export const TWO_RATES = [line({ unitPriceCents: 10_000 }), line({ unitPriceCents: 10_000, vatRatePercent: 7 })];

const SALES = [
  { lines: TWO_RATES, dueDate: '2026-12-31', discounts: [{ reason: 'Rabatt', percent: 3 }] },
  {
    lines: [line({ unitPriceCents: 999, quantity: 3 }), line({ unitPriceCents: 1999, vatRatePercent: 7 })],
    pricesIncludeVat: true,
    charges: [{ reason: 'Versand', amountCents: 495 }],
    payments: [{ amountCents: 5491, method: 'card', reference: '=cmd' }],
  },
  { lines: [line({ unitPriceCents: 30_000 }), line({ quantity: -1, vatRatePercent: 7 })] },
  { recipient: abroad('AT'), lines: [line({ vatRatePercent: 20 })] },
  { recipient: abroad('FI'), lines: [line({ vatRatePercent: 25.5 })] },
  { lines: untaxed('Z') },
  { recipient: abroad('AT', 'ATU13585627'), lines: untaxed('K') },
  { recipient: abroad('FR', 'FR40303265045'), lines: untaxed('AE') },
  { recipient: { ...RECIPIENT, vatId: 'DE136695976' }, lines: untaxed('AE') },
  { recipient: abroad('JP'), lines: untaxed('G'), currency: 'JPY', exchangeRate: 163.27 },
  { recipient: abroad('US'), lines: untaxed('O') },
  { lines: untaxed('E', { exemptionReason: 'Steuerfrei nach § 4 Nr. 21 UStG' }) },
  { lines: TWO_RATES, currency: 'USD', exchangeRate: 1.0837 },
  { lines: [line({ unitPriceCents: 0 })] },
  { recipient: undefined },
  { lines: [line(), ...['voucher', 'passThrough'].flatMap((taxCase) => untaxed(undefined, { taxCase }))] },
  { lines: untaxed(undefined, { taxCase: 'margin', purchasePriceCents: 12_345 }) },
];

/** Posts to a route of an invoice under a new key. */
export async function act(api, invoice, route, fields) {
  return bodyOf(
    await api.post(`/v1/invoices/${invoice.id}/${route}`, { idempotencyKey: randomUUID(), ...fields }),
    201,
  );
}

export const pay = (api, invoice, amountCents, paidOn, method = 'transfer') =>
  act(api, invoice, 'payments', { amountCents, paidOn, method });

export async function bookkeepingTenant(datev = {}) {
  const api = await newTenant({ seller: { oss: true } });
  bodyOf(await api.patch('/v1/settings', { datev: { ...DATEV_NUMBERS, ...datev } }));
  return api;
}

/** 2026 with every tax case, each kind of correction and payment, and dates out of order. Its fiscal year starts in July. */
export async function seedYear() {
  const api = await bookkeepingTenant({ fiscalYearStart: '01.07.', accounts: { card: 10100 } });
  for (const [index, fields] of SALES.entries()) {
    const month = String((index % 6) + 1).padStart(2, '0');
    const first = await api.issue({ ...fields, issueDate: `2026-${month}-28` });
    const second = await api.issue({ ...fields, issueDate: '2026-07-01', deliveryDate: '2026-06-30' });
    const third = Math.floor(first.totals.grossCents / 3);
    if (third === 0) continue;
    if (!fields.payments) await pay(api, first, third + 1, '2026-06-30');
    await act(api, first, 'credit-notes', { grossCents: third, issueDate: '2026-08-15' });
    if (index % 3 === 0) await act(api, second, 'cancellation', { issueDate: '2026-09-01' });
    if (index % 3 === 1) await act(api, second, 'replacement', { note: 'Neu', issueDate: '2026-10-31' });
  }
  for (const name of AWKWARD_NAMES) {
    await api.issue({ issueDate: '2026-11-11', recipient: { ...RECIPIENT, name }, lines: [line({ name })] });
  }
  await api.issue({ issueDate: '2026-12-01', deliveryDate: '2020-08-01', lines: [line({ vatRatePercent: 16 })] });
  const corrects = { number: 'ALT-1', issueDate: '2025-12-01' };
  const credit = { idempotencyKey: 'alt', issueDate: '2026-12-02', recipient: RECIPIENT, lines: [line()], corrects };
  bodyOf(await api.post('/v1/credit-notes', credit), 201);
  bodyOf(await api.patch('/v1/settings', { seller: { smallBusiness: true, oss: false } }));
  await api.issue({ issueDate: '2026-12-31', lines: untaxed('E') });
  bodyOf(await api.patch('/v1/settings', { seller: { smallBusiness: false, oss: true } }));
  return api;
}

/** The VAT groups of documents as the API shows them, in EUR, with corrections negative. */
export function groupsOf(documents) {
  return documents.flatMap((document) =>
    document.vatBreakdown.map((group) => {
      const sign = document.type === 'invoice' ? 1 : -1;
      const net = sign * (group.netEurCents ?? group.netCents) + 0;
      const vat = sign * (group.vatEurCents ?? group.vatCents) + 0;
      return { document, taxCase: group.taxCase, rate: group.vatRatePercent, net, vat };
    }),
  );
}
