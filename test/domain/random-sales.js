// Seeded, varied and valid requests. Nothing here uses the program's own arithmetic.
import { SELLER as PLAIN_SELLER } from '../support/api.js';
import { modelInvoice } from './model.js';

export const SELLER = { ...PLAIN_SELLER, oss: true };

const party = (name, street, postcode, city, country, vatId) => ({
  name,
  street,
  postcode,
  city,
  country,
  email: 'einkauf@example.org',
  ...(vatId && { vatId }),
});
export const RECIPIENTS = {
  consumer: party('Erika Muster', 'Heidestraße 17', '51147', 'Köln', 'DE'),
  business: party('Müller & Söhne KG', 'Am Hafen 3', '20457', 'Hamburg', 'DE', 'DE136695976'),
  euConsumer: party('Aino Mäkinen', 'Mannerheimintie 1', '00100', 'Helsinki', 'FI'),
  euBusiness: party('Alpen Handels GmbH', 'Ringstraße 5', '1010', 'Wien', 'AT', 'ATU13585627'),
  overseas: party('Zürich Tools AG', 'Bahnhofstrasse 1', '8001', 'Zürich', 'CH'),
};

const standard = (vatRatePercent) => ({ vatCategory: 'S', vatRatePercent });
const EXEMPT = { vatCategory: 'E', exemptionReason: 'Steuerfrei nach § 4 Nr. 21 UStG' };

/** The first line takes the first of `taxes`, so a sale always has the tax case that names its scenario. */
export const SCENARIOS = {
  domestic: { recipient: 'consumer', taxes: [standard(19), standard(7)] },
  oss: { recipient: 'euConsumer', taxes: [standard(25.5), standard(13.5), standard(10)] },
  zeroRated: { recipient: 'consumer', taxes: [{ vatCategory: 'Z' }, standard(19)] },
  intraEuGoods: { recipient: 'euBusiness', taxes: [{ vatCategory: 'K' }, { vatCategory: 'AE' }] },
  euService: { recipient: 'euBusiness', taxes: [{ vatCategory: 'AE', vatRatePercent: 0 }] },
  domesticReverseCharge: { recipient: 'business', taxes: [{ vatCategory: 'AE' }, standard(19)] },
  export: { recipient: 'overseas', taxes: [{ vatCategory: 'G' }] },
  notTaxable: { recipient: 'overseas', taxes: [{ vatCategory: 'O' }] },
  smallBusiness: { recipient: 'consumer', taxes: [{ vatCategory: 'E' }], seller: { smallBusiness: true, oss: false } },
  exempt: { recipient: 'business', taxes: [EXEMPT, standard(19), standard(7)] },
};

const CURRENCIES = [
  { currency: 'USD', exchangeRate: 1.0837 },
  { currency: 'CHF', exchangeRate: 0.9412 },
  { currency: 'JPY', exchangeRate: 163.42 },
];

/** Mulberry32. */
export function seeded(seed) {
  let state = seed;
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const int = (from, to) => from + Math.floor(next() * (to - from + 1));
  return { int, chance: (share) => next() < share, pick: (list) => list[int(0, list.length - 1)] };
}

/**
 * Gives `{ taxCase, seller, request }`; the request has no idempotency key and is complete enough for XRechnung.
 * Seeds in a row go through all ten tax cases. Only `smallBusiness` needs another seller than `SELLER`.
 */
export function randomSale(seed, { taxCase = Object.keys(SCENARIOS)[seed % 10], issueDate = '2026-05-02' } = {}) {
  const random = seeded(seed);
  const scenario = SCENARIOS[taxCase];
  for (;;) {
    const request = randomRequest(random, scenario, issueDate);
    const { grossCents } = modelInvoice(request) ?? { grossCents: -1 };
    // Many of them must fit under a small business's turnover limit.
    if (grossCents < 0 || (taxCase === 'smallBusiness' && grossCents > 100_000)) continue;
    if (grossCents > 0 && random.chance(0.4)) {
      const amountCents = random.chance(0.7) ? grossCents : random.int(1, grossCents);
      request.payments = [{ amountCents, method: random.pick(['card', 'transfer', 'online', 'cash', 'voucher']) }];
    }
    return { taxCase, seller: { ...SELLER, ...scenario.seller }, request };
  }
}

function randomRequest(random, { recipient, taxes }, issueDate) {
  const { chance, int, pick } = random;
  const lines = Array.from({ length: int(1, 6) }, (_, at) => randomLine(random, at, at ? pick(taxes) : taxes[0]));
  const adjustment = (reason) => {
    const { vatCategory, vatRatePercent } = pick(lines);
    return {
      reason,
      ...(chance(0.3) ? { percent: pick([3, 10, 12.5, 33.33]) } : { amountCents: int(1, 1500) }),
      ...(chance(0.3) && { vatCategory, ...(vatRatePercent !== undefined && { vatRatePercent }) }),
    };
  };
  const some = (reasons) => reasons.filter(() => chance(0.3)).map(adjustment);
  return {
    issueDate,
    recipient: RECIPIENTS[recipient],
    buyerReference: '04011000-12345-34',
    language: pick(['de', 'de', 'en']),
    pricesIncludeVat: chance(0.5),
    lines,
    discounts: some(['Gutschein', 'Treuerabatt']),
    charges: some(['Versand', 'Verpackung']),
    ...(chance(0.2) && { servicePeriod: { from: `${issueDate.slice(0, 8)}01`, to: issueDate } }),
    ...(chance(0.3) && { dueDate: new Date(Date.parse(issueDate) + 30 * 86_400_000).toISOString().slice(0, 10) }),
    ...(chance(0.15) && { cashDiscount: { days: 10, percent: pick([2, 2.5]) } }),
    ...(chance(0.15) && pick(CURRENCIES)),
  };
}

function randomLine({ chance, int, pick }, index, tax) {
  const size = pick([1, 1, 1, int(2, 12), int(2, 12), int(1, 9999) / 100, Number(`${int(1, 999_999)}e-6`), 0]);
  const quantity = size > 0 && chance(0.15) ? -size : size;
  const unitPriceCents = pick([999, 1999, 9999, int(1, 9), int(10, 50_000), int(10, 50_000), int(1, 9_000_000), 0]);
  const priceBaseQuantity = pick([1, 1, 1, 1, 1, 10, 1000, 0.75]);
  const roughAmount = Math.floor((quantity * unitPriceCents) / priceBaseQuantity);
  return {
    name: `Artikel ${index + 1}`,
    quantity,
    unitCode: pick(['C62', 'HUR', 'KGM']),
    unitPriceCents,
    ...(priceBaseQuantity !== 1 && { priceBaseQuantity }),
    ...(chance(0.15)
      ? { discountPercent: pick([5, 12.5, 33.33, 100]) }
      : roughAmount > 1 && chance(0.15) && { discountCents: int(1, roughAmount - 1) }),
    ...tax,
  };
}

/** A credit note's request for an invoice. It may well ask for more than is left. */
export function randomCredit({ chance, int, pick }, invoice) {
  const amount = () => pick([1, int(1, 100), int(1, Math.max(1, Math.floor(invoice.totals.grossCents / 3)))]);
  if (chance(0.3)) return { grossCents: amount() };
  const item = () => {
    if (invoice.charges.length > 0 && chance(0.25)) {
      const charge = int(0, invoice.charges.length - 1);
      return chance(0.7) ? { charge, quantity: pick([1, 0.5]) } : { charge, grossCents: int(1, 50) };
    }
    const line = int(0, invoice.lines.length - 1);
    const { quantity } = invoice.lines[line];
    if (quantity === 0 || chance(0.2)) return { line, grossCents: amount() };
    return { line, quantity: pick([quantity, Math.sign(quantity), Math.sign(quantity), Math.sign(quantity) / 4]) };
  };
  return { items: Array.from({ length: pick([1, 1, 2, 3]) }, item) };
}
