import { describe, expect, test } from 'vitest';
import { bodyOf, line, RECIPIENT, sale } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';

describe('issuing', () => {
  test('the smallest request gives one invoice, however it is repeated', async () => {
    const api = await newTenant();
    const request = sale({ idempotencyKey: 'pi_3QabcXYZ' });
    const invoice = bodyOf(await api.post('/v1/invoices', request), 201);
    expect(invoice).toMatchObject({
      type: 'invoice',
      status: 'finalized',
      number: 'RE-2026-1',
      position: 1,
      issueDate: '2026-05-02',
      currency: 'EUR',
      lines: [{ netCents: 5000 }],
      warnings: [],
      idempotencyKey: 'pi_3QabcXYZ',
      idempotent: false,
      idempotencyMismatch: false,
    });
    expect(invoice.totals).toEqual({ netCents: 5000, vatCents: 950, grossCents: 5950, paidCents: 0, dueCents: 5950 });
    expect(invoice.vatBreakdown).toEqual([
      { taxCase: 'domestic', vatCategory: 'S', vatRatePercent: 19, netCents: 5000, vatCents: 950 },
    ]);

    expect(bodyOf(await api.post('/v1/invoices', request))).toEqual({ ...invoice, idempotent: true });
    expect(bodyOf(await api.post('/v1/invoices', { ...request, lines: [line({ quantity: 2 })] }))).toEqual({
      ...invoice,
      idempotent: true,
      idempotencyMismatch: true,
      mismatchedFields: ['lines[0].quantity'],
    });
    const keyless = await api.post('/v1/invoices', sale({ idempotencyKey: undefined }));
    expect(bodyOf(keyless, 400).code).toBe('IDEMPOTENCY_KEY_MISSING');

    for (const name of [invoice.id, invoice.number]) {
      const { idempotent: _, idempotencyMismatch: __, ...document } = invoice;
      expect(bodyOf(await api.get(`/v1/invoices/${name}`))).toEqual({
        ...document,
        state: { paymentStatus: 'open', openCents: 5950, creditedCents: 0, corrections: [], payments: [] },
      });
    }
  });

  test('an ellipsis will do for every name and address', async () => {
    const recipient = { name: '…', street: '…', postcode: '…', city: '…' };
    const invoice = await (await newTenant()).issue({ recipient, lines: [line({ name: '…' })] });
    expect(invoice.recipient).toEqual({ ...recipient, country: 'DE' });
  });

  test('numbers count per year of the issue date, and a refused request uses neither number nor key', async () => {
    const api = await newTenant();
    const refused = [
      [400, { lines: [line({ unitPriceCents: 49.9 })] }],
      [422, { lines: [line({ vatRatePercent: 18 })] }],
      [422, { series: 'unheard-of' }],
    ];
    const numbers = [];
    for (const [index, issueDate] of ['2026-01-02', '2025-12-31', '2026-01-03'].entries()) {
      const [status, fields] = refused[index];
      bodyOf(await api.post('/v1/invoices', sale({ idempotencyKey: index, issueDate, ...fields })), status);
      numbers.push((await api.issue({ idempotencyKey: index, issueDate })).number);
    }
    expect(numbers).toEqual(['RE-2026-1', 'RE-2025-1', 'RE-2026-2']);
  });

  test('a hundred sales, each sent three times at once, get the numbers 1 to 100', async () => {
    const api = await newTenant();
    const requests = Array.from({ length: 100 }, () => sale()).flatMap((request) => [request, request, request]);
    const answers = await Promise.all(requests.map((request) => api.post('/v1/invoices', request)));
    expect(answers.filter(({ status }) => status === 201)).toHaveLength(100);
    expect(new Set(answers.map(({ body }) => `${body.idempotencyKey} ${body.number}`)).size).toBe(100);
    expect(new Set(answers.map(({ body }) => body.number))).toEqual(
      new Set(Array.from({ length: 100 }, (_, index) => `RE-2026-${index + 1}`)),
    );
  });

  test('each entry of a batch stands alone, and new ones are numbered in order', async () => {
    const api = await newTenant();
    const first = sale();
    const invoices = [
      first,
      sale({ lines: [] }),
      first,
      7,
      { ...first, note: 'x' },
      sale({ idempotencyKey: null }),
      sale(),
    ];
    const { results } = bodyOf(await api.post('/v1/invoices/batch', { invoices }));
    expect(results.map(({ status, invoice, problem }) => [status, invoice?.number ?? problem.code])).toEqual([
      [201, 'RE-2026-1'],
      [400, 'VALIDATION_FAILED'],
      [200, 'RE-2026-1'],
      [400, 'VALIDATION_FAILED'],
      [200, 'RE-2026-1'],
      [400, 'IDEMPOTENCY_KEY_MISSING'],
      [201, 'RE-2026-2'],
    ]);
    expect(results[4].invoice.mismatchedFields).toEqual(['note']);
  });

  test('a full batch is numbered in request order, and one entry more is refused', async () => {
    const api = await newTenant();
    const invoices = Array.from({ length: 1000 }, () => sale());
    const tooMany = bodyOf(await api.post('/v1/invoices/batch', { invoices: [...invoices, sale()] }), 400);
    expect(tooMany.errors).toEqual([{ path: 'invoices', message: 'Is over the limit of 1000 entries.' }]);
    const { results } = bodyOf(await api.post('/v1/invoices/batch', { invoices }));
    expect(results.map(({ invoice }) => [invoice.idempotencyKey, invoice.number])).toEqual(
      invoices.map(({ idempotencyKey }, index) => [idempotencyKey, `RE-2026-${index + 1}`]),
    );
  });

  test('an entry that is refused under the lock fails alone, and uses no number', async () => {
    const api = await newTenant();
    const invoices = [sale(), sale(), sale({ series: 'unknown' }), sale(), sale()];
    const { results } = bodyOf(await api.post('/v1/invoices/batch', { invoices }));
    expect(results.map(({ invoice, problem }) => invoice?.number ?? problem.code)).toEqual([
      'RE-2026-1',
      'RE-2026-2',
      'SERIES_UNKNOWN',
      'RE-2026-3',
      'RE-2026-4',
    ]);
  });
});

describe('a known key wins', () => {
  test('over invalid data, a closed period and a changed seller', async () => {
    const api = await newTenant();
    const request = sale();
    const invoice = bodyOf(await api.post('/v1/invoices', request), 201);
    bodyOf(await api.post('/v1/periods/close', { through: '2026-05-31' }));
    bodyOf(await api.patch('/v1/settings', { seller: { name: 'Neu GmbH', smallBusiness: true }, language: 'en' }));

    expect(bodyOf(await api.post('/v1/invoices', request))).toEqual({ ...invoice, idempotent: true });
    const broken = bodyOf(await api.post('/v1/invoices', { ...request, lines: 'none', typo: 1 }));
    expect(broken).toMatchObject({ id: invoice.id, idempotencyMismatch: true });
    expect(broken.mismatchedFields).toEqual(expect.arrayContaining(['lines', 'typo']));
  });

  test('field order and constant defaults written out make no mismatch', async () => {
    const api = await newTenant();
    const request = sale({ metadata: { a: '1', b: '2' } });
    bodyOf(await api.post('/v1/invoices', request), 201);
    const spelledOut = {
      ...Object.fromEntries(Object.entries(request).reverse()),
      recipient: { country: 'DE', ...RECIPIENT },
      lines: [line({ unitCode: 'C62', priceBaseQuantity: 1, discountCents: 0 })],
      metadata: { b: '2', a: '1' },
      currency: 'EUR',
      series: 'invoice',
      pricesIncludeVat: false,
      charges: [],
    };
    expect(bodyOf(await api.post('/v1/invoices', spelledOut))).toMatchObject({ idempotencyMismatch: false });
  });
});

describe('keys', () => {
  test.each([
    ['undefined'],
    ['null'],
    ['NaN'],
    ['[object Object]'],
    ['a\nb'],
    ['x'.repeat(256)],
    ['a\ud800'],
    [1.5],
    [{}],
  ])('%j is refused', async (idempotencyKey) => {
    const answer = await (await newTenant()).post('/v1/invoices', sale({ idempotencyKey }));
    expect(bodyOf(answer, 400).code).toBe('IDEMPOTENCY_KEY_INVALID');
  });

  test('are compared exactly, and belong to the tenant rather than to an API key', async () => {
    const [api, other] = await Promise.all([newTenant(), newTenant()]);
    const keys = ['order', 'Order', 'NULL', '{"a",\\}', "'; --", '😀'.repeat(255)];
    for (const idempotencyKey of keys)
      await Promise.all([api.issue({ idempotencyKey }), other.issue({ idempotencyKey })]);
    const issuer = await api.as('issuer');
    for (const [index, idempotencyKey] of keys.entries()) {
      expect(bodyOf(await issuer.post('/v1/invoices', sale({ idempotencyKey }))).position).toBe(index + 1);
      expect(bodyOf(await api.get(`/v1/idempotency-keys/${encodeURIComponent(idempotencyKey)}`)).attempts).toHaveLength(
        2,
      );
    }
  });
});

describe('one sale under several keys', () => {
  test('an alias finds the invoice, and the new key stays with it', async () => {
    const api = await newTenant();
    const { id } = await api.issue({ payments: [{ amountCents: 5950, method: 'card', reference: 'pi_1' }] });
    for (const fields of [
      { idempotencyKey: 'pi_1' },
      { idempotencyKey: 'new', aliasKeys: ['pi_1'] },
      { aliasKeys: ['new'] },
    ]) {
      const answer = await api.post('/v1/invoices', sale(fields));
      expect(bodyOf(answer)).toMatchObject({ id, idempotent: true, idempotencyMismatch: false });
    }
    const dearer = await api.post('/v1/invoices', sale({ idempotencyKey: 'pi_1', lines: [line({ quantity: 2 })] }));
    expect(bodyOf(dearer)).toMatchObject({ id, mismatchedFields: ['totals.grossCents'] });
  });

  test('aliases that lead to two invoices, or to another total, are a conflict', async () => {
    const api = await newTenant();
    const { id } = await api.issue({ idempotencyKey: 'a' });
    await api.issue({ idempotencyKey: 'b' });
    for (const fields of [{ aliasKeys: ['a', 'b'] }, { aliasKeys: ['a'], lines: [line({ quantity: 2 })] }]) {
      const answer = await api.post('/v1/invoices', sale({ idempotencyKey: 'c', ...fields }));
      expect(bodyOf(answer, 409)).toMatchObject({ code: 'SALE_CONFLICT', invoiceId: id });
    }
    expect((await api.issue({ idempotencyKey: 'c' })).number).toBe('RE-2026-3');
  });

  test('a look-alike under a random key is issued with a warning', async () => {
    const api = await newTenant();
    const { number } = await api.issue();
    const twin = await api.issue({ recipient: { ...RECIPIENT, name: 'ERIKA MUSTER' } });
    expect(twin.warnings).toEqual([{ code: 'POSSIBLE_DUPLICATE', invoiceNumber: number }]);
    expect((await api.issue({ issueDate: '2026-05-03' })).warnings).toEqual([]);
  });

  test.each(['Erika\u00a0Muster', 'Erika  Muster', 'Erika \u202fMuster'])(
    'a name with odd spaces, %j, prints as sent, but is found and recognised as the plain one',
    async (name) => {
      const api = await newTenant();
      const { number, recipient } = await api.issue({ recipient: { ...RECIPIENT, name } });
      expect(recipient.name).toBe(name);
      expect((await api.issue()).warnings).toEqual([{ code: 'POSSIBLE_DUPLICATE', invoiceNumber: number }]);
      for (const q of [name, 'erika muster']) {
        expect(await api.all(`/v1/invoices?${new URLSearchParams({ q })}`)).toHaveLength(2);
      }
    },
  );
});
