import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { bodyOf, line, sale } from '../support/api.js';
import { sql } from '../support/postgres.js';
import { newTenant, shared } from '../support/shared-service.js';
import { RANDOM_SALES } from './corpus.js';
import { LOGOS, plain } from './logos.js';
import { fileOf, GERMAN_BUYER, HOSTILE_TEXT, invoice as sampleInvoice, longestRequest } from './samples.js';

const XRECHNUNG = { recipient: GERMAN_BUYER, buyerReference: '04011000-12345-03' };
const ROUTES = {
  pdf: ['pdf', 'application/pdf', 'RE-2026-1.pdf'],
  zugferd: ['xml', 'application/xml; charset=utf-8', 'RE-2026-1.xml'],
  'xrechnung-cii': ['xml?format=xrechnung-cii', 'application/xml; charset=utf-8', 'RE-2026-1-xrechnung-cii.xml'],
  'xrechnung-ubl': ['xml?format=XRechnung-UBL', 'application/xml; charset=utf-8', 'RE-2026-1-xrechnung-ubl.xml'],
};

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const dataUrl = (bytes) => `data:image/png;base64,${bytes.toString('base64')}`;

async function download(api, id, route = 'pdf') {
  const answer = await api.get(`/v1/invoices/${encodeURIComponent(id)}/${route}`);
  bodyOf(answer);
  return answer;
}

describe('downloads', () => {
  test.each(Object.keys(ROUTES))('%s is the rendering of the JSON, with a name and an ETag', async (format) => {
    const [route, type, name] = ROUTES[format];
    const api = await newTenant();
    const invoice = await api.issue({ ...XRECHNUNG, lines: [line({ name: HOSTILE_TEXT })] });

    const { bytes, headers } = await download(api, invoice.id, route);

    expect(bytes.equals(fileOf(invoice, format))).toBe(true);
    const etag = `"${sha256(bytes)}"`;
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-type': type,
      'content-disposition': `attachment; filename="${name}"`,
      etag,
    });
    const again = (known) => api.get(`/v1/invoices/${invoice.number}/${route}`, { 'if-none-match': known });
    expect(await again(`"other", W/${etag}`)).toMatchObject({ status: 304, text: '' });
    expect((await again('"other"')).bytes.equals(bytes)).toBe(true);
  });

  test.each([false, true])(
    'the random sales that the validators check are what the API issues (small business: %s)',
    async (small) => {
      const sales = RANDOM_SALES.filter(({ seller }) => seller.smallBusiness === small);
      const api = await newTenant({ seller: sales[0].seller });
      const { results } = bodyOf(
        await api.post('/v1/invoices/batch', { invoices: sales.map(({ request }) => sale(request)) }),
      );
      expect(results.map(({ status }) => status)).toEqual(sales.map(() => 201));
      sales.forEach(({ seller, request }, index) => {
        const { invoice } = results[index];
        const checked = { ...sampleInvoice({ ...request, seller }), number: invoice.number };
        expect(String(fileOf(invoice, 'xrechnung-cii'))).toBe(String(fileOf(checked, 'xrechnung-cii')));
      });
    },
  );

  test('first requests at the same time get the same bytes', async () => {
    const api = await newTenant();
    const { id } = await api.issue();
    const answers = await Promise.all(Array.from({ length: 12 }, () => download(api, id)));
    expect(new Set(answers.map(({ bytes }) => bytes.toString('hex'))).size).toBe(1);
  });

  test('the longest texts that the API accepts render in every format', async () => {
    const { seller, ...request } = longestRequest('Größe ');
    const api = await newTenant({ seller });
    const { id } = await api.issue(request);
    for (const [route] of Object.values(ROUTES)) await download(api, id, route);
  });

  test('every role reads its own tenant’s files, and no one else’s', async () => {
    const [api, other] = [await newTenant(), await newTenant()];
    const { id, number } = await api.issue();
    for (const role of ['issuer', 'accountant']) await download(await api.as(role), id);
    for (const path of [`${id}/pdf`, `${id}/xml`, `${number}/pdf`])
      bodyOf(await other.get(`/v1/invoices/${path}`), 404);

    await other.issue({ lines: [line({ name: 'Anderes' })] });
    await download(api, number, 'xml');
    expect((await download(other, number, 'xml')).text).toContain('Anderes');
  });

  test('a number with a slash gives a plain file name', async () => {
    const api = await newTenant();
    bodyOf(await api.put('/v1/series/shop', { pattern: 'A/{YYYY}*{N}' }));
    const { number } = await api.issue({ series: 'shop' });
    expect((await download(api, number)).headers.get('content-disposition')).toContain('"A_2026~1.pdf"');
  });

  test('an XRechnung without its data names what is missing, and an unknown format is refused', async () => {
    const api = await newTenant();
    const { id } = await api.issue();
    const problem = bodyOf(await api.get(`/v1/invoices/${id}/xml?format=xrechnung-ubl`), 422);
    expect(problem.code).toBe('XRECHNUNG_INCOMPLETE');
    expect(problem.errors.map(({ path }) => path)).toEqual(['buyerReference', 'recipient.email']);
    expect(bodyOf(await api.get(`/v1/invoices/${id}/xml?format=pdf`), 400).errors[0].path).toBe('format');
  });
});

// The embedded database takes no second connection.
if (shared.databaseUrl) {
  describe('stored files', () => {
    const query = (text, ...values) => sql(shared.databaseUrl, text, values);

    /** Stores the first invoice's PDF as another release might have rendered it. */
    const storeOlderPdf = (tenantId, hash) =>
      query(
        `WITH prefix AS (INSERT INTO file_prefixes VALUES ($1, $2, '%PDF'))
         INSERT INTO invoice_files VALUES ($1, 1, now(), 'pdf', 'older', $3, $2, $4)`,
        tenantId,
        sha256('%PDF'),
        hash,
        gzipSync(' of an older release'),
      );

    test('are returned as they are, not rendered again', async () => {
      const api = await newTenant();
      const { id } = await api.issue();
      await storeOlderPdf(api.tenantId, sha256('%PDF of an older release'));
      expect((await download(api, id)).text).toBe('%PDF of an older release');
    });

    test('are not handed out once they are damaged', async () => {
      const api = await newTenant();
      const { id } = await api.issue();
      await storeOlderPdf(api.tenantId, sha256('something else'));
      bodyOf(await api.get(`/v1/invoices/${id}/pdf`), 500);
    });

    test('carry their version and hash, share fonts and logo, and cannot be changed', async () => {
      const api = await newTenant({ seller: { logo: dataUrl(await LOGOS.transparent()) } });
      const files = [];
      for (const name of ['Eins', 'Zwei'])
        files.push(await download(api, (await api.issue({ lines: [line({ name })] })).id));

      const rows = await query('SELECT * FROM invoice_files WHERE tenant_id = $1 ORDER BY position', api.tenantId);
      const version = 'ZUGFeRD 2.5 EN 16931, PDF/A-3b';
      expect(rows).toMatchObject(files.map(({ bytes }) => ({ format_version: version, sha256: sha256(bytes) })));
      expect(rows[0].prefix_sha256).toBe(rows[1].prefix_sha256);
      expect(rows[0].rest_gzip.length).toBeLessThan(files[0].bytes.length / 3);
      for (const table of ['invoice_files', 'file_prefixes']) {
        for (const change of [`UPDATE ${table} SET sha256 = ''`, `DELETE FROM ${table}`, `TRUNCATE ${table}`]) {
          await expect(query(change)).rejects.toThrow('its rows are final');
        }
      }
    });
  });
}

describe('the logo', () => {
  test('a document keeps the one that it was issued with', async () => {
    const api = await newTenant();
    const setLogo = async (logo) => bodyOf(await api.patch('/v1/settings', { seller: { logo } }));
    const invoices = [];
    for (const width of [111, 222, 0]) {
      await setLogo(width ? dataUrl(await plain(width, 50).png().toBuffer()) : null);
      invoices.push(await api.issue());
    }
    const widths = await Promise.all(
      invoices.map(async ({ id }) => /\/Width (\d+)/.exec((await download(api, id)).text)?.[1]),
    );
    expect(widths).toEqual(['111', '222', undefined]);
  });

  test('a damaged one is refused when it is set', async () => {
    const api = await newTenant();
    const logo = dataUrl((await LOGOS.interlaced()).subarray(0, 200));
    const { errors } = bodyOf(await api.patch('/v1/settings', { seller: { logo } }), 422);
    expect(errors).toEqual([{ path: 'seller.logo', message: expect.stringContaining('damaged') }]);
  });
});

describe('previews', () => {
  const asPdf = { accept: 'application/pdf' };

  test('show what issuing will, and use up neither the key nor a number', async () => {
    const api = await newTenant();
    const request = sale({ pricesIncludeVat: true, lines: [line({ unitPriceCents: 999, quantity: '3' })] });
    const preview = bodyOf(await api.post('/v1/invoices/preview', request));
    const pdf = await api.post('/v1/invoices/preview', { ...request, idempotencyKey: undefined }, asPdf);

    expect(preview).toMatchObject({ status: 'draft', totals: { grossCents: 2997 } });
    expect(preview.number).toBeUndefined();
    expect([pdf.status, pdf.headers.get('content-type')]).toEqual([200, 'application/pdf']);
    expect(pdf.text).toContain('Rechnung (Entwurf)');
    const invoice = bodyOf(await api.post('/v1/invoices', request), 201);
    expect(invoice).toMatchObject({ ...preview, status: 'finalized', number: 'RE-2026-1' });
  });

  test.each([
    [{ lines: [line({ vatRatePercent: 18 })] }, 422],
    [{ format: 'xrechnung' }, 422],
    [{ series: 'unknown' }, 422],
    [{ unknown: 1 }, 400],
  ])('refuse %j as issuing does', async (fields, status) => {
    const api = await newTenant();
    const { code, errors } = bodyOf(await api.post('/v1/invoices', sale(fields)), status);
    for (const headers of [{}, asPdf]) {
      expect(bodyOf(await api.post('/v1/invoices/preview', sale(fields), headers), status)).toMatchObject({
        code,
        errors,
      });
    }
  });

  test('are not for accountants', async () => {
    const accountant = await (await newTenant()).as('accountant');
    bodyOf(await accountant.post('/v1/invoices/preview', sale()), 403);
  });
});
