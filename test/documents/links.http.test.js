import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { apiAt, bodyOf } from '../support/api.js';
import { sql } from '../support/postgres.js';
import { newTenant, shared } from '../support/shared-service.js';

const LINKS = '/v1/invoices/RE-2026-1/links';
const open = (url) => apiAt(url).get('');

async function linkOfNewTenant(body = {}) {
  const api = await newTenant();
  await api.issue();
  return { api, link: bodyOf(await api.post(LINKS, body), 201) };
}

describe("a buyer's link", () => {
  test('opens the stored PDF without a key, and forbids keeping or indexing it', async () => {
    const { api, link } = await linkOfNewTenant();
    const { bytes, headers } = await open(link.url);
    expect(bytes.equals((await api.get('/v1/invoices/RE-2026-1/pdf')).bytes)).toBe(true);
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-type': 'application/pdf',
      'cache-control': 'no-store',
      'x-robots-tag': 'noindex, nofollow',
      'referrer-policy': 'no-referrer',
    });
    expect(link.url).toMatch(/\/[\w-]{43}$/);
    expect((await open(`${link.url}x`)).status).toBe(404);
  });

  test('is listed without its URL, and only its tenant can delete it', async () => {
    const [{ api, link }, other] = [await linkOfNewTenant(), await linkOfNewTenant()];
    expect(await api.all(LINKS)).toEqual([{ id: link.id, createdAt: link.createdAt }]);
    expect((await other.api.delete(`${LINKS}/${link.id}`)).status).toBe(404);
    expect((await api.delete(`${LINKS}/no-id`)).status).toBe(404);
    expect((await open(link.url)).status).toBe(200);

    expect((await api.delete(`${LINKS}/${link.id}`)).status).toBe(204);

    expect((await open(link.url)).status).toBe(404);
    expect(await api.all(LINKS)).toEqual([]);
  });

  test("expires at a time, or at the end of a day in the tenant's zone", async () => {
    const { api, link } = await linkOfNewTenant({ expiresAt: '30.06.2099' });
    expect(link.expiresAt).toBe('2099-06-30T22:00:00.000Z');
    const expiryOf = async (expiresAt) => (await api.post(LINKS, { expiresAt })).body;
    expect(await expiryOf('2099-01-01 10:00 +02')).toMatchObject({ expiresAt: '2099-01-01T08:00:00.000Z' });
    for (const wrong of ['2020-01-01', '2099-01-01T10:00', '2099-01-01T25:00Z', 5]) {
      expect(await expiryOf(wrong), wrong).toMatchObject({ status: 400 });
    }
    let brief;
    for (let ms = 300; !brief?.url; ms *= 2) brief = await expiryOf(new Date(Date.now() + ms).toISOString());
    await sleep(Date.parse(brief.expiresAt) - Date.now() + 5);
    expect((await open(brief.url)).status).toBe(404);
  });

  test('is throttled by itself', async () => {
    const { api, link } = await linkOfNewTenant();
    const answers = await Promise.all(Array.from({ length: 32 }, () => open(link.url)));
    expect(answers.filter(({ status }) => status === 429).map(({ headers }) => headers.has('retry-after'))).toEqual([
      true,
      true,
    ]);
    expect((await open(bodyOf(await api.post(LINKS, {}), 201).url)).status).toBe(200);
  });

  // Only a server lets a test at its tables.
  if (shared.databaseUrl) {
    test('is stored only as a hash', async () => {
      const { api, link } = await linkOfNewTenant();
      const rows = await sql(shared.databaseUrl, 'SELECT * FROM invoice_links WHERE tenant_id = $1', [api.tenantId]);
      expect(rows).toHaveLength(1);
      expect(JSON.stringify(rows)).not.toContain(link.url.split('/').at(-1));
    });
  }
});
