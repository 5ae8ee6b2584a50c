import { hash, randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { bodyOf, eventually, line, sale } from '../support/api.js';
import { sql } from '../support/postgres.js';
import { newTenant, shared } from '../support/shared-service.js';

const MIB = 1024 * 1024;
const SHEET = Buffer.from('Tag;Stunden\n1;8\n\xff\xfe\xfb?>', 'latin1');
const file = (bytes = SHEET, fields) => ({
  fileName: 'stunden.csv',
  mediaType: 'text/csv',
  content: bytes.toString('base64'),
  ...fields,
});
const stored = (bytes) => ({ sha256: hash('sha256', bytes), sizeBytes: bytes.length });

async function embeddedIn(api, id) {
  const { text } = await api.get(`/v1/invoices/${id}/xml`);
  return [...text.matchAll(/filename="[^"]*">([^<]*)</g)].map(([, base64]) => stored(Buffer.from(base64, 'base64')));
}

describe('attachments', () => {
  test('of 10 MiB reach the files, and the document only names them', async () => {
    const api = await newTenant();
    const scan = randomBytes(10 * MIB - SHEET.length);
    const attachments = [file(), file(scan, { fileName: 'scan.png', mediaType: 'image/png' })];

    const answer = await api.post('/v1/invoices', sale({ attachments }));

    expect(bodyOf(answer, 201).attachments).toMatchObject([stored(SHEET), stored(scan)]);
    expect(answer.bytes.length).toBeLessThan(3000);
    expect(await embeddedIn(api, answer.body.id)).toEqual([stored(SHEET), stored(scan)]);
    const tooMuch = await api.post(
      '/v1/invoices',
      sale({ attachments: [...attachments, file(SHEET, { fileName: 'b' })] }),
    );
    expect(bodyOf(tooMuch, 422).detail).toContain('10 MiB in all');
  });

  test('replay however their base64 is written, and differ by their bytes', async () => {
    const api = await newTenant();
    const send = (content) =>
      api.post('/v1/invoices', sale({ idempotencyKey: undefined, attachments: [file(SHEET, { content })] }), {
        'idempotency-key': 'one',
      });
    const base64 = SHEET.toString('base64');
    bodyOf(await send(base64), 201);
    for (const content of [
      base64.replace(/.{8}/g, '$&\r\n'),
      SHEET.toString('base64url'),
      `data:text/csv;base64,${base64}`,
    ]) {
      expect((await send(content)).headers.get('idempotent-replayed'), content).toBe('true');
    }
    expect(bodyOf(await send(btoa('other')), 422).mismatchedFields).toContain('attachments[0].sha256');
  });

  test('get through a batch, the background, a preview and a replacement, and can be named by their hash', async () => {
    const api = await newTenant();
    const [one, two, three] = ['a', 'b', 'c'].map((text) => Buffer.from(text));
    const batch = await api.post('/v1/invoices/batch', { invoices: [sale(), sale({ attachments: [file(one)] })] });
    const later = await api.post('/v1/invoices', sale({ attachments: [file(two)] }), { prefer: 'respond-async' });
    const operation = `/v1/operations/${bodyOf(later, 202).operationId}`;
    const laterId = await eventually(async () => (await api.get(operation)).body.invoiceId);
    const replace = async (id, fields) =>
      bodyOf(await api.post(`/v1/invoices/${id}/replacement`, { idempotencyKey: id, ...fields }), 201).id;
    const kept = await replace(bodyOf(batch).results[1].invoice.id, { note: 'Neu' });
    const changed = await replace(kept, { attachments: [file(three)] });
    const named = await api.issue({ attachments: [file(one, { content: null, ...stored(two), sizeBytes: 99 })] });

    const found = await Promise.all([kept, laterId, changed, named.id].map((id) => embeddedIn(api, id)));

    expect(found.flat()).toEqual([one, two, three, two].map(stored));
    expect(named.attachments).toMatchObject([stored(two)]);
    const preview = await api.post('/v1/invoices/preview', sale({ attachments: [file()] }));
    expect(bodyOf(preview).attachments).toMatchObject([stored(SHEET)]);
  });

  test("cannot be named by another tenant's hash", async () => {
    const [api, other] = [await newTenant(), await newTenant()];
    await other.issue({ attachments: [file()] });
    const answer = await api.post(
      '/v1/invoices',
      sale({ attachments: [file(SHEET, { content: null, ...stored(SHEET) })] }),
    );
    expect(bodyOf(answer, 422).errors).toMatchObject([{ path: 'attachments[0].sha256' }]);
  });

  test('are refused with the cause', async () => {
    const api = await newTenant();
    for (const [attachments, status, path] of [
      [[file(SHEET, { content: 'Tag;Stunden' })], 400, 'attachments[0].content'],
      [[file(SHEET, { mediaType: 'application/zip' })], 400, 'attachments[0].mediaType'],
      [[file(SHEET, { fileName: '../x.csv' })], 400, 'attachments[0].fileName'],
      [[file(SHEET, { fileName: 'factur-x.XML' })], 400, 'attachments[0].fileName'],
      [[file(SHEET, { content: '' })], 422, 'attachments[0].content'],
      [[file(), file()], 422, 'attachments[1].fileName'],
    ]) {
      expect(bodyOf(await api.post('/v1/invoices', sale({ attachments })), status).errors).toMatchObject([{ path }]);
    }
  });

  test('are kept only for a request that made something', async () => {
    const api = await newTenant();
    const request = (text, fields) => sale({ attachments: [file(Buffer.from(text))], ...fields });
    const refused = { expectedGrossCents: 1 };
    await Promise.all([
      api.post('/v1/invoices', request('kept', { idempotencyKey: 'one' })),
      api.post('/v1/invoices', request('kept', refused)),
      api.post('/v1/invoices', request('refused', refused)),
      api.post('/v1/invoices/preview', request('previewed')),
      api.post('/v1/invoices/batch', { invoices: [sale(), request('entry', refused), request('also kept')] }),
    ]);
    await api.post('/v1/invoices', request('replayed', { idempotencyKey: 'one' }));

    const status = async (text) => {
      const attachments = [file(SHEET, { content: null, ...stored(Buffer.from(text)) })];
      return (await api.post('/v1/invoices/preview', sale({ attachments }))).status;
    };
    const texts = ['kept', 'also kept', 'refused', 'previewed', 'entry', 'replayed'];
    expect(await Promise.all(texts.map(status))).toEqual([200, 200, 422, 422, 422, 422]);
  });

  // Only a server lets a test at its tables.
  if (shared.databaseUrl) {
    test('cannot be changed or deleted in the database', async () => {
      const api = await newTenant();
      await api.issue({ attachments: [file()] });
      for (const change of ["UPDATE attachments SET bytes = ''", 'DELETE FROM attachments']) {
        await expect(sql(shared.databaseUrl, `${change} WHERE tenant_id = $1`, [api.tenantId])).rejects.toThrow();
      }
    });
  }
});

describe('the size of a document', () => {
  const lines = (count, description) => Array.from({ length: count }, () => line({ description }));

  test.each([
    ['rows', lines(1000, 'x\n'.repeat(1000))],
    ['characters', lines(600, 'x'.repeat(2000))],
    ['characters of another script', lines(60, '字'.repeat(2000))],
    [
      'attributes',
      lines(300).map((one) => ({ ...one, attributes: Array(20).fill({ name: 'a', value: 'x'.repeat(200) }) })),
    ],
  ])('is refused for too many %s, and no number is drawn', async (_, lines) => {
    const api = await newTenant();
    const { results } = bodyOf(await api.post('/v1/invoices/batch', { invoices: [sale({ lines }), sale()] }));
    expect(results).toMatchObject([
      { status: 422, problem: { errors: [{ path: 'lines', message: expect.stringContaining('limits') }] } },
      { invoice: { number: 'RE-2026-1' } },
    ]);
  });
});
