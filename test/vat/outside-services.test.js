import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { postOn, refusal, stateOf, subjectsOf, VIENNA } from '../sales/support.js';
import { bodyOf, createTenant, eventually, line, sale } from '../support/api.js';
import { startService } from '../support/service.js';
import { startBzst, startEcb } from './fakes.js';

const daysAgo = (days) => Temporal.Now.plainDateISO('Europe/Berlin').subtract({ days }).toString();
const FIRM = { ...VIENNA, name: 'Alpen Handels GmbH', vatId: 'ATU13585627' };

let bzst, ecb, service;
beforeAll(async () => {
  [bzst, ecb] = await Promise.all([startBzst(), startEcb()]);
  service = await startService({ env: { VAT_CHECK_URL: bzst.url, ECB_URL: ecb.url } });
});
afterAll(async () => {
  await service.stop();
  bzst.stop();
  ecb.stop();
});

test('neither is asked for an ordinary invoice', async () => {
  const api = await createTenant(service.url);
  expect(await stateOf(api, await api.issue({ recipient: FIRM }))).not.toHaveProperty('vatIdCheck');
  expect([bzst.queries, ecb.asked]).toEqual([[], []]);
});

describe('the BZSt', () => {
  const freed = (api, fields) =>
    api.issue({ recipient: FIRM, lines: [line({ vatCategory: 'K', vatRatePercent: 0 })], ...fields });
  const checkOf = (api, invoice) =>
    eventually(async () => {
      const { vatIdCheck } = await stateOf(api, invoice);
      return vatIdCheck.status !== 'pending' && vatIdCheck;
    });

  test.each([
    [200, 'evatr-0000', 'valid'],
    [200, 'evatr-2008', 'valid'],
    [200, 'evatr-2002', 'invalid'],
    [200, 'evatr-2006', 'invalid'],
    [404, 'evatr-2001', 'invalid'],
    [400, 'evatr-0005', 'invalid'],
    [400, 'evatr-0012', 'invalid'],
    [400, 'evatr-2003', 'invalid'],
    [400, 'evatr-0004', 'SELLER_VAT_ID_REJECTED'],
    [404, 'evatr-2005', 'SELLER_VAT_ID_REJECTED'],
    [500, 'evatr-2004', 'VAT_CHECK_UNAVAILABLE'],
    [503, 'evatr-0011', 'VAT_CHECK_UNAVAILABLE'],
    [200, undefined, 'VAT_CHECK_UNAVAILABLE'],
  ])('with HTTP %i and %s means %s', async (status, code, expected) => {
    bzst.answer = () => [status, code];
    const { body } = await (await createTenant(service.url)).post('/v1/vat-id-checks', { vatId: 'atu 135 856 27' });
    expect(body.code ?? body.status).toBe(expected);
  });

  test('is not asked about a German ID, and is asked simply where it refuses a qualified query', async () => {
    const api = await createTenant(service.url);
    bzst.queries = [];
    bzst.answer = ({ firmenname }) => (firmenname ? [403, 'evatr-0008'] : [200, 'evatr-0000']);
    expect(refusal(await api.post('/v1/vat-id-checks', { vatId: 'DE136695976' }))).toEqual([
      422,
      'RULE_VIOLATION',
      'vatId',
    ]);
    const { proof } = bodyOf(await api.post('/v1/vat-id-checks', { vatId: FIRM.vatId, name: FIRM.name, city: 'Wien' }));
    expect([bzst.queries.length, proof.request]).toEqual([
      2,
      { anfragendeUstid: 'DE123456789', angefragteUstid: FIRM.vatId },
    ]);
  });

  test('holds up no invoice while it hangs or is down, gets one query at a time, and leaves its proof', async () => {
    const api = await createTenant(service.url);
    const { promise: back, resolve } = Promise.withResolvers();
    Object.assign(bzst, { queries: [], mostAtOnce: 0, answer: () => back });
    const invoices = [
      await freed(api),
      await freed(api),
      await freed(api, { recipient: { ...FIRM, name: 'Andere GmbH' } }),
    ];
    await eventually(() => bzst.queries.length > 0);
    const checkout = api.post('/v1/vat-id-checks', { vatId: 'FR40303265045' });
    expect((await stateOf(api, invoices[0])).vatIdCheck).toEqual({ status: 'pending' });
    bzst.answer = () => [200, 'evatr-0000'];
    resolve([503]);

    const checks = await Promise.all(invoices.map((invoice) => checkOf(api, invoice)));
    expect(checks[0]).toEqual({
      status: 'valid',
      checkedAt: expect.any(String),
      proof: {
        request: { anfragendeUstid: 'DE123456789', angefragteUstid: FIRM.vatId, firmenname: FIRM.name, ort: 'Wien' },
        answer: { id: expect.any(String), anfrageZeitpunkt: expect.any(String), status: 'evatr-0000' },
      },
    });
    expect(checks[2].proof.request.firmenname).toBe('Andere GmbH');
    expect([(await checkout).status, bzst.mostAtOnce]).toEqual([200, 1]);
    expect((await api.all('/v1/invoices')).map(({ state }) => state.vatIdCheck.status)).toEqual([
      'valid',
      'valid',
      'valid',
    ]);
  });

  test('puts an invalid ID on the attention list until the invoice is replaced', async () => {
    const api = await createTenant(service.url);
    bzst.answer = ({ angefragteUstid }) => [200, angefragteUstid === FIRM.vatId ? 'evatr-2006' : 'evatr-0000'];
    const invoice = await freed(api);
    expect((await checkOf(api, invoice)).status).toBe('invalid');
    const subject = await eventually(async () => (await subjectsOf(api, 'invalidVatId'))[0]);
    expect(subject).toEqual({ invoiceId: invoice.id, number: invoice.number, vatId: FIRM.vatId, code: 'evatr-2006' });
    const replacement = bodyOf(
      await postOn(api, invoice, 'replacement', { recipient: { vatId: 'FR40303265045' } }),
      201,
    );
    expect([(await checkOf(api, replacement)).status, await subjectsOf(api, 'invalidVatId')]).toEqual(['valid', []]);
  });

  test("does not blame the buyer for the seller's own ID, and asks again once that is mended", async () => {
    const api = await createTenant(service.url);
    bzst.answer = ({ anfragendeUstid }) =>
      anfragendeUstid === 'DE136695976' ? [200, 'evatr-0000'] : [404, 'evatr-2005'];
    const invoice = await freed(api);
    await eventually(async () => (await subjectsOf(api, 'ownVatIdRejected')).length > 0);
    expect((await stateOf(api, invoice)).vatIdCheck.status).toBe('pending');
    bodyOf(await api.patch('/v1/settings', { seller: { vatId: 'DE136695976' } }));
    expect([(await checkOf(api, invoice)).status, await subjectsOf(api, 'ownVatIdRejected')]).toEqual(['valid', []]);
  });
});

describe('the ECB', () => {
  const inDollars = (api, days, fields) =>
    api.post('/v1/invoices', sale({ issueDate: daysAgo(days), currency: 'USD', ...fields }));

  test('holds up no invoice that brings its rate, and one without only for a while', async () => {
    const api = await createTenant(service.url);
    const { promise: back, resolve } = Promise.withResolvers();
    ecb.before = () => back;
    expect((await inDollars(api, 10, { exchangeRate: 1.1 })).status).toBe(201);
    expect(refusal(await inDollars(api, 10))).toEqual([422, 'RULE_VIOLATION', 'exchangeRate']);
    expect(ecb.asked).toEqual(['hist-90d']);

    ecb.files['hist-90d'] = { [daysAgo(9)]: { USD: 1.2 }, [daysAgo(12)]: { USD: 1.1355, JPY: 170.5 } };
    ecb.before = () => undefined;
    resolve(503);
    const { body } = await eventually(() => inDollars(api, 10).then((answer) => answer.status === 201 && answer));
    expect([body.exchangeRate, body.totals.vatEurCents]).toEqual([1.1355, 837]);
  });

  test('gives the newest rate of the week before, by which a sent one is judged', async () => {
    const api = await createTenant(service.url);
    expect(bodyOf(await inDollars(api, 2), 201).exchangeRate).toBe(1.2);
    expect((await inDollars(api, 1)).status).toBe(422);
    expect((await inDollars(api, 10, { currency: 'AED' })).status).toBe(422);
    expect(bodyOf(await inDollars(api, 10, { exchangeRate: 0.8807 }), 422).detail).toMatch(
      /1.1355 USD.*wrong way round/,
    );
    expect(ecb.asked).toEqual(['hist-90d', 'hist-90d']);
  });

  test('has its long file asked for an old supply, before an inverted rate is let through', async () => {
    const api = await createTenant(service.url);
    ecb.files.hist = { [daysAgo(400)]: { USD: 1.05 } };
    expect((await inDollars(api, 2, { deliveryDate: daysAgo(399), exchangeRate: 0.9 })).status).toBe(422);
    const { body } = await eventually(() =>
      inDollars(api, 2, { deliveryDate: daysAgo(399) }).then((answer) => answer.status === 201 && answer),
    );
    expect([body.exchangeRate, ecb.asked.at(-1)]).toEqual([1.05, 'hist']);
  });
});
