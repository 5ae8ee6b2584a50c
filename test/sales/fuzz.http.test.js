import { expect, test } from 'vitest';
import { assertAddsUp } from '../domain/adds-up.js';
import { randomCredit, randomSale, seeded } from '../domain/random-sales.js';
import { newTenant } from '../support/shared-service.js';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 200);
const CLIENTS = 4;

// prettier-ignore
const ODD_VALUES = [
  null, true, false, '', ' ', [], [null], [[]], {}, { from: '2026-05-01', to: '9999-12-31' }, { days: 365, percent: 99.99 },
  0, 1, -1, 2, 0.5, 19, 27, 100, 0.000001, 1e-10, 99_999, 999_999_999.999999, -999_999_999, 1e12, -1e12, 2 ** 53, 1e308,
  '1,5', '1.000', '-0', '1e3', 'NaN', '0x10', '\0', 'a\0b', '\ud800', '\uffff', '\u202e', '😀', 'İ', 'x'.repeat(100), 'x'.repeat(5000),
  '<![CDATA[]]>&', "'); --", '"\\', '{a,b}', 'constructor', '__proto__', 'pi_1', 're_1', 'writeOff', 'xrechnung', 'correction',
  'S', 'E', 'O', 'K', 'oss', 'XI', 'JPY', 'KWD', '1900-01-01', '0000-01-01', '2020-08-01', '9999-12-31', '9999-12-31T23:59:59-12:00',
];
// prettier-ignore
const FIELDS = [
  'issueDate', 'deliveryDate', 'servicePeriod', 'dueDate', 'cashDiscount', 'shipTo', 'note', 'series', 'format', 'metadata',
  'currency', 'exchangeRate', 'aliasKeys', 'expectedGrossCents', 'quantity', 'priceBaseQuantity', 'discountCents', 'percent',
  'discountPercent', 'taxCase', 'exemptionReason', 'vatRatePercent', 'grossCents', 'reference', 'paidOn', 'reason', '__proto__',
];

function containersIn(value) {
  return value && typeof value === 'object' ? [value, ...Object.values(value).flatMap(containersIn)] : [];
}

/** Changes, adds or removes up to two values anywhere in a request. */
function mutated({ chance, int, pick }, request) {
  const copy = structuredClone(request);
  for (let count = int(0, 2); count > 0; count--) {
    const container = pick(containersIn(copy));
    const name = (chance(0.7) && pick(Object.keys(container))) || pick(FIELDS);
    const value = chance(0.1) ? undefined : structuredClone(pick(ODD_VALUES));
    Object.defineProperty(container, name, { value, enumerable: true, configurable: true });
  }
  return copy;
}

function followUp(random, invoice, request) {
  return random.pick([
    [`/v1/invoices/${invoice.id}/credit-notes`, randomCredit(random, invoice)],
    [`/v1/invoices/${invoice.id}/credit-notes`, randomCredit(random, invoice)],
    [`/v1/invoices/${invoice.id}/payments`, { amountCents: 100, method: 'cash', reference: 'Kasse' }],
    [`/v1/invoices/${invoice.id}/cancellation`, { reason: 'Irrtum' }],
    [
      `/v1/invoices/${invoice.id}/replacement`,
      random.pick([request, { recipient: { city: 'Bonn' }, remove: ['note'] }]),
    ],
    ['/v1/credit-notes', { ...request, corrects: { number: 'ALT-1', issueDate: '2026-01-05' } }],
  ]);
}

test(
  'mutated requests get no 500, what is accepted adds up, and numbers have no gap',
  { timeout: 180_000 },
  async () => {
    const api = await newTenant({ seller: { oss: true } });
    const statuses = { 200: 0, 201: 0, 400: 0, 409: 0, 422: 0 };
    const documents = [];

    async function send(random, idempotencyKey, path, request) {
      const body = { idempotencyKey, ...mutated(random, request) };
      const answer = await api.post(path, body);
      expect(Object.keys(statuses), `${path} ${JSON.stringify(body)}`).toContain(String(answer.status));
      statuses[answer.status]++;
      if (answer.status !== 201 || !answer.body.number) return undefined;
      assertAddsUp(answer.body);
      documents.push(answer.body);
      if (answer.body.replaces) documents.push(await cancellationOf(answer.body));
      return answer.body;
    }
    async function cancellationOf({ position, replaces }) {
      const { corrections } = (await api.get(`/v1/invoices/${replaces.id}`)).body.state;
      const cancellation = (await api.get(`/v1/invoices/${corrections.at(-1).id}`)).body;
      expect(cancellation).toMatchObject({ type: 'cancellation', position: position - 1 });
      return cancellation;
    }
    async function client(first) {
      for (let seed = first; seed < ROUNDS; seed += CLIENTS) {
        const random = seeded(~seed);
        const { request } = randomSale(seed);
        const invoice = await send(random, `sale-${seed}`, '/v1/invoices', request);
        await send(random, `sale-${seed}`, '/v1/invoices', request);
        for (let step = 0; invoice && step < 3; step++) {
          await send(random, `step-${seed}-${step}`, ...followUp(random, invoice, request));
        }
      }
    }
    await Promise.all(Array.from({ length: CLIENTS }, (_, first) => client(first)));

    for (const status of [200, 201, 400, 422]) expect(statuses[status]).toBeGreaterThan(ROUNDS / 10);
    documents.push(await api.issue());
    documents.sort((a, b) => a.position - b.position);
    const counted = {};
    documents.forEach(({ position, number }, index) => {
      const prefix = number.replace(/\d+$/, '');
      counted[prefix] = (counted[prefix] ?? 0) + 1;
      expect([position, number]).toEqual([index + 1, prefix + counted[prefix]]);
    });
  },
);
