import { describe, expect, test } from 'vitest';
import { paid, postOn, refusal, subjectsOf, VIENNA } from '../sales/support.js';
import { bodyOf, line, sale } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';

let serial = 0;
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const buyer = (recipient) => ({ ...recipient, name: `Kunde ${++serial}` });

describe('the OSS threshold', () => {
  const abroad = (unitPriceCents, more, fields) =>
    sale({ recipient: buyer(VIENNA), lines: [line({ unitPriceCents, ...more })], ...fields });
  const GOODS = { supply: 'goods' };
  const EXCEEDED = [422, 'OSS_THRESHOLD_EXCEEDED', 'lines[0]'];

  test('warns from 80%, refuses the sale that crosses it, and is gone with the One-Stop-Shop', async () => {
    const api = await newTenant();
    expect(codesOf(await api.issue(abroad(799_999, GOODS)))).toEqual([]);
    expect(codesOf(await api.issue(abroad(200_001, GOODS)))).toEqual(['OSS_THRESHOLD_NEAR']);
    expect(await subjectsOf(api, 'ossThreshold')).toMatchObject([{ year: 2026, netCents: 1_000_000, exceeded: false }]);
    expect(refusal(await api.post('/v1/invoices', abroad(1, { supply: 'digital' })))).toEqual(EXCEEDED);
    expect(codesOf(await api.issue(abroad(1, { supply: 'services' })))).toEqual([]);
    expect(codesOf(await api.issue(abroad(1, GOODS, { recipient: { ...VIENNA, vatId: 'ATU13585627' } })))).toEqual([]);
    expect(codesOf(await api.issue(abroad(1)))).toEqual(['OSS_THRESHOLD_EXCEEDED']);
    await api.issue(abroad(1, { ...GOODS, taxCase: 'domestic' }));
    expect(await subjectsOf(api, 'ossThreshold')).toMatchObject([{ netCents: 1_000_002, exceeded: true }]);
    bodyOf(await api.patch('/v1/settings', { seller: { oss: true } }));
    expect(codesOf(await api.issue(abroad(100, { ...GOODS, vatRatePercent: 20 })))).toEqual([]);
    expect(await subjectsOf(api, 'ossThreshold')).toEqual([]);
  });

  test('counts last year, shipping and other currencies, and takes corrections off', async () => {
    const api = await newTenant();
    const charges = [{ reason: 'Versand', amountCents: 4 }];
    const old = await api.issue(
      abroad(4_000_000, {}, { issueDate: '2025-12-30', currency: 'PLN', exchangeRate: 4, charges }),
    );
    expect(refusal(await api.post('/v1/invoices', abroad(100, GOODS)))).toEqual(EXCEEDED);
    const moved = bodyOf(await postOn(api, old, 'replacement', { recipient: { street: 'Ring 2' } }), 201);
    bodyOf(await postOn(api, moved, 'credit-notes', { items: [{ charge: 0 }] }), 201);
    expect(codesOf(await api.issue(abroad(100, GOODS)))).toEqual([]);
  });

  test('leaves the attention list with the sale that brought it near', async () => {
    const api = await newTenant();
    const invoice = await api.issue(abroad(900_000, GOODS));
    expect(await subjectsOf(api, 'ossThreshold')).toHaveLength(1);
    bodyOf(await postOn(api, invoice, 'cancellation'), 201);
    expect(await subjectsOf(api, 'ossThreshold')).toEqual([]);
  });

  test('holds for requests that come at once', async () => {
    const api = await newTenant();
    bodyOf(await api.patch('/v1/settings', { supplies: 'goods' }));
    const requests = Array.from({ length: 30 }, () => abroad(100_000));
    const [batch, ...singles] = await Promise.all([
      api.post('/v1/invoices/batch', { invoices: requests.slice(15) }),
      ...requests.slice(0, 15).map((request) => api.post('/v1/invoices', request)),
    ]);
    expect([...singles, ...batch.body.results].filter(({ status }) => status === 201)).toHaveLength(10);
  });

  test('cannot be crossed by a replacement', async () => {
    const api = await newTenant();
    const invoice = await api.issue({ lines: [line({ unitPriceCents: 1_000_001, ...GOODS })] });
    expect(refusal(await postOn(api, invoice, 'replacement', { recipient: VIENNA }))).toEqual(EXCEEDED);
  });
});

describe("a small business's limits", () => {
  const small = () => newTenant({ seller: { smallBusiness: true } });
  const exempt = (unitPriceCents, more) => line({ unitPriceCents, vatCategory: 'E', vatRatePercent: 0, ...more });
  const taken = (cents, issueDate = '2026-05-02', more) =>
    sale({
      issueDate,
      recipient: buyer(sale().recipient),
      lines: [exempt(cents, more)],
      payments: [paid(cents, { paidOn: issueDate })],
    });
  const OVER = [422, 'SMALL_BUSINESS_LIMIT', 'lines[0]'];

  test('count what was received last year, less what went back', async () => {
    const api = await small();
    const old = await api.issue({ ...taken(2_500_001, '2025-11-10'), payments: [] });
    await api.issue(taken(9_000_000, '2025-11-10', { taxCase: 'voucher' }));
    await api.issue(taken(100));
    bodyOf(await postOn(api, old, 'payments', paid(2_500_001, { paidOn: '2025-12-31' })), 201);
    expect(refusal(await api.post('/v1/invoices', taken(100)))).toEqual(OVER);
    bodyOf(
      await postOn(api, old, 'credit-notes', { issueDate: '2025-12-31', grossCents: 1, refund: { method: 'cash' } }),
      201,
    );
    await api.issue(taken(100));
  });

  test('refuse the sale that crosses 100,000 EUR, also within a batch, and still let old invoices be corrected', async () => {
    const api = await small();
    const { results } = bodyOf(
      await api.post('/v1/invoices/batch', { invoices: Array.from({ length: 12 }, () => taken(1_000_000)) }),
    );
    expect(results.map(({ invoice, problem }) => problem?.code ?? codesOf(invoice).join())).toEqual([
      '',
      ...Array(9).fill('SMALL_BUSINESS_LIMIT_NEAR'),
      ...Array(2).fill('SMALL_BUSINESS_LIMIT'),
    ]);
    expect(refusal(await api.post('/v1/invoices', taken(1)))).toEqual(OVER);
    bodyOf(await postOn(api, results[0].invoice, 'replacement', { note: 'x' }), 201);
    expect(await subjectsOf(api, 'smallBusinessLimit')).toMatchObject([{ year: 2026, limitCents: 10_000_000 }]);
    bodyOf(await api.patch('/v1/settings', { seller: { smallBusiness: false } }));
    expect(await subjectsOf(api, 'smallBusinessLimit')).toEqual([]);
  });
});

test('the settings give classes and rates, as people write them', async () => {
  const api = await newTenant({ seller: { oss: true } });
  const vatRates = [{ country: 'at', from: '01.05.2026', standard: '20,5' }];
  const settings = bodyOf(
    await api.patch('/v1/settings', {
      supplies: 'Goods',
      vatRates,
      vatClasses: { Bücher: { de: 'Reduced', AT: '10' } },
    }),
  );
  expect(settings.vatClasses).toEqual({ bücher: { DE: 'reduced', AT: 10 } });
  const lines = ['BÜCHER', 'standard'].map((vatClass) => line({ vatClass, vatCategory: null, vatRatePercent: null }));
  expect((await api.issue({ recipient: VIENNA, lines })).vatBreakdown).toMatchObject([
    { vatRatePercent: 10 },
    { vatRatePercent: 20.5 },
  ]);
  const austriaOn = async (date) =>
    bodyOf(await api.get(`/v1/vat-rates?date=${date}`)).data.find(({ country }) => country === 'AT');
  expect([(await austriaOn('2026-04-30')).standard, await austriaOn('2026-05-01')]).toEqual([
    20,
    { country: 'AT', standard: 20.5, reduced: [10, 13] },
  ]);

  const patched = async (vatClasses) => (await api.patch('/v1/settings', { vatClasses })).body;
  expect((await patched({ Bücher: { fr: 5.5, at: null } })).vatClasses).toEqual({ bücher: { DE: 'reduced', FR: 5.5 } });
  expect((await patched({ food: { CH: 2.6, AT: 0.1 } })).errors.map(({ path }) => path)).toEqual([
    'vatClasses.food.CH',
    'vatClasses.food.AT',
  ]);
  expect((await patched({ Bücher: null })).vatClasses).toEqual({});
});

test('a mistyped VAT ID that frees nothing is a warning', async () => {
  const invoice = await (await newTenant()).issue({ recipient: { ...sale().recipient, vatId: 'DE136695977' } });
  expect(codesOf(invoice)).toEqual(['VAT_ID_CHECK_DIGIT']);
});
