import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { LOGOS } from '../documents/logos.js';
import { apiAt, bodyOf, sale, SELLER } from '../support/api.js';
import { sql } from '../support/postgres.js';
import { OPERATOR_KEY } from '../support/service.js';
import { newTenant, shared } from '../support/shared-service.js';

const operator = apiAt(shared.url, OPERATOR_KEY);
const pathsOf = (answer, status) => bodyOf(answer, status).errors.map(({ path }) => path);

describe('the operator', () => {
  test('creates and lists tenants, and reads no invoices', async () => {
    const { name, street, postcode, city, taxNumber } = SELLER;
    const request = { name: 'Shop', mode: 'Sandbox', seller: { name, street, postcode, city, taxNumber } };
    const { id, apiKey } = bodyOf(await operator.post('/v1/tenants', request), 201);
    const admin = apiAt(shared.url, apiKey);
    const invoice = await admin.issue();
    expect(invoice).toMatchObject({ sandbox: true, seller: { ...request.seller, country: 'DE' } });
    expect((await operator.all('/v1/tenants')).find((tenant) => tenant.id === id)).toEqual({
      id,
      name: 'Shop',
      mode: 'sandbox',
      requestsPerSecond: null,
      held: false,
      createdAt: expect.any(String),
    });
    bodyOf(await operator.get(`/v1/invoices/${invoice.id}`), 403);
    bodyOf(await admin.get('/v1/tenants'), 403);
  });

  test.each([
    [400, { name: null, city: '', iban: 'DE03120300000000202051' }, ['seller.name', 'seller.city', 'seller.iban']],
    [422, { vatId: null, taxNumber: '' }, ['seller.vatId']],
    [422, { country: 'AT', vatId: 'ATU12345678' }, ['seller.country', 'seller.vatId']],
    [422, { logo: 'data:image/png;base64,AAAA' }, ['seller.logo']],
  ])('gets a %i for the seller %j, and no tenant', async (status, fields, paths) => {
    const name = randomUUID();
    const answer = await operator.post('/v1/tenants', { name, mode: 'live', seller: { ...SELLER, ...fields } });
    expect(pathsOf(answer, status)).toEqual(paths);
    expect((await operator.all('/v1/tenants')).map((tenant) => tenant.name)).not.toContain(name);
  });

  test('mints an admin key for a tenant that lost its own', async () => {
    const api = await newTenant();
    const [{ id }] = await api.all('/v1/api-keys');
    bodyOf(await api.delete(`/v1/api-keys/${id}`), 204);
    const { apiKey } = bodyOf(await operator.post(`/v1/tenants/${api.tenantId}/api-keys`), 201);
    const log = await apiAt(shared.url, apiKey).all('/v1/audit-log');
    expect(log.at(-1)).toMatchObject({ actor: 'operator', action: 'apiKey.created', details: { role: 'admin' } });
    bodyOf(await operator.post(`/v1/tenants/${randomUUID()}/api-keys`), 404);
  });

  test('limits the rate of one tenant, and lifts the limit', async () => {
    const [api, other] = await Promise.all([newTenant(), newTenant()]);
    const limit = (requestsPerSecond) => operator.patch(`/v1/tenants/${api.tenantId}`, { requestsPerSecond });
    const burst = (at) => Promise.all(Array.from({ length: 20 }, () => at.post('/v1/invoices', sale())));
    const created = (answers) => answers.filter(({ status }) => status === 201).length;
    bodyOf(await limit(0), 400);
    expect(bodyOf(await limit(2)).requestsPerSecond).toBe(2);

    const answers = await burst(api);
    const refused = answers.filter(({ status }) => status !== 201);
    expect(created(answers)).toBeGreaterThanOrEqual(2);
    expect(
      new Set(refused.map(({ status, body, headers }) => `${status} ${body.code} ${headers.get('retry-after')}`)),
    ).toEqual(new Set(['429 RATE_LIMITED 1']));
    expect(created(await burst(other))).toBe(20);
    await sleep(1050);
    expect((await api.issue()).position).toBe(created(answers) + 1);
    bodyOf(await limit(null));
    expect(created(await burst(api))).toBe(20);
  });
});

describe('API keys', () => {
  test('are shown once, stored hashed, and stop working when revoked', async () => {
    const [api, stranger] = await Promise.all([newTenant(), newTenant()]);
    const { id, apiKey } = bodyOf(await api.post('/v1/api-keys', { role: 'issuer', name: 'Shop' }), 201);
    const shop = apiAt(shared.url, apiKey);
    expect((await api.all('/v1/api-keys')).at(-1)).toEqual({
      id,
      name: 'Shop',
      role: 'issuer',
      createdAt: expect.any(String),
    });
    if (shared.databaseUrl) {
      const rows = await sql(shared.databaseUrl, 'SELECT * FROM api_keys WHERE id = $1', [id]);
      expect(JSON.stringify(rows)).not.toContain(apiKey.slice(-20));
    }

    bodyOf(await stranger.delete(`/v1/api-keys/${id}`), 404);
    await shop.issue();
    for (const _ of ['once', 'again']) bodyOf(await api.delete(`/v1/api-keys/${id}`), 204);
    const refused = await shop.post('/v1/invoices', sale());
    expect([refused.status, refused.headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
    expect(await api.all('/v1/api-keys')).toMatchObject([{ role: 'admin' }]);
    expect(pathsOf(await api.post('/v1/api-keys', { role: 'owner' }), 400)).toEqual(['role']);
  });
});

describe('settings', () => {
  const DEFAULTS = { seller: SELLER, timeZone: 'Europe/Berlin', language: 'auto', vatBasis: 'supply' };

  test('are changed by a merge patch, and an invoice keeps its own copy', async () => {
    const api = await newTenant();
    expect(bodyOf(await api.get('/v1/settings'))).toEqual(DEFAULTS);
    const before = await api.issue();
    const patch = {
      seller: { name: ' Neu GmbH ', phone: null, vatId: 'de 987 654 321' },
      paymentTermsDays: '14',
      language: 'EN',
    };
    const seller = { ...SELLER, name: 'Neu GmbH', phone: undefined, vatId: 'DE987654321' };
    const changed = bodyOf(await api.patch('/v1/settings', patch));
    expect(changed).toEqual({ ...DEFAULTS, seller, paymentTermsDays: 14, language: 'en' });
    expect(bodyOf(await api.get('/v1/settings'))).toEqual(changed);
    expect(await api.issue()).toMatchObject({ seller: changed.seller, dueDate: '2026-05-16', language: 'en' });
    expect(bodyOf(await api.get(`/v1/invoices/${before.id}`)).seller).toEqual(SELLER);

    bodyOf(await api.patch('/v1/settings', { paymentTermsDays: null, language: '' }));
    expect(bodyOf(await api.get('/v1/settings'))).toEqual({ ...DEFAULTS, seller });
  });

  test('stay as they were after a refused patch', async () => {
    const api = await newTenant();
    for (const [status, patch, paths] of [
      [400, { timeZone: 'Berlin', paymentTermDays: 1 }, ['paymentTermDays', 'timeZone']],
      [400, { seller: null }, ['seller']],
      [400, '{"__proto__": {"language": "en"}}', ['__proto__']],
      [400, [], ['']],
      [400, 'null', ['']],
      [400, { paymentTermDays: null, seller: { ibam: null } }, ['paymentTermDays', 'seller.ibam']],
      [422, { language: 'en', seller: { vatId: null, taxNumber: null } }, ['seller.vatId']],
      [422, { seller: { logo: 'data:image/png;base64,AAAA' } }, ['seller.logo']],
      [422, { seller: { logoSha256: 'abc' } }, ['seller.logoSha256']],
    ]) {
      expect(pathsOf(await api.patch('/v1/settings', patch), status).sort()).toEqual(paths);
    }
    expect(bodyOf(await api.get('/v1/settings'))).toEqual(DEFAULTS);
  });

  test('lose no change when patches arrive at once', async () => {
    const api = await newTenant();
    const seller = { name: 'A', street: 'B', city: 'C', phone: 'D', contactName: 'E', legalNotice: 'F' };
    await Promise.all(
      Object.entries(seller).map(([name, value]) => api.patch('/v1/settings', { seller: { [name]: value } })),
    );
    expect(bodyOf(await api.get('/v1/settings')).seller).toEqual({ ...SELLER, ...seller });
  });

  test("decide the tenant's day", async () => {
    const api = await newTenant();
    const issueDate = '2025-12-31T23:30:00Z';
    expect((await api.issue({ issueDate })).number).toBe('RE-2026-1');
    for (const timeZone of ['Pacific/Kiritimati', 'Pacific/Pago_Pago']) {
      bodyOf(await api.patch('/v1/settings', { timeZone }));
      const invoice = await api.issue({ issueDate: undefined });
      expect(invoice.issueDate).toBe(new Date(invoice.createdAt).toLocaleDateString('sv', { timeZone }));
    }
    expect((await api.issue({ issueDate })).number).toBe('RE-2025-1');
  });
});

test('the audit log has every change, who made it, and nothing that changed nothing', async () => {
  const api = await newTenant();
  const accountant = await api.as('accountant');
  for (const _ of ['changes', 'changes nothing']) {
    bodyOf(await api.send('PATCH', '/v1/settings', { language: 'en' }, { 'x-correlation-id': 'ticket-7' }));
    bodyOf(await api.put('/v1/series/shop', { pattern: 'S-{N}', start: { nextNumber: 5 } }));
    bodyOf(await accountant.post('/v1/periods/close', { through: '2026-01-31' }));
    bodyOf(await api.patch('/v1/settings', { language: 'fr' }), 400);
  }
  bodyOf(await operator.patch(`/v1/tenants/${api.tenantId}`, { requestsPerSecond: 1000 }));
  const [, key] = await api.all('/v1/api-keys');
  bodyOf(await api.delete(`/v1/api-keys/${key.id}`), 204);

  const log = await api.all('/v1/audit-log');
  expect(log).toMatchObject([
    { actor: 'operator', action: 'tenant.created' },
    { actor: 'operator', action: 'apiKey.created' },
    { actor: 'admin', action: 'apiKey.created', details: { id: key.id, role: 'accountant' } },
    {
      action: 'settings.changed',
      correlationId: 'ticket-7',
      details: { before: { language: 'auto' }, after: { language: 'en' } },
    },
    { action: 'series.changed', details: { name: 'shop', pattern: 'S-{N}', start: { nextNumber: 5 } } },
    { actor: 'accountant', action: 'period.closed', details: { before: null, through: '2026-01-31' } },
    { actor: 'operator', action: 'tenant.limited', details: { requestsPerSecond: 1000 } },
    { action: 'apiKey.revoked', details: { id: key.id } },
  ]);
  for (const { apiKey } of [api, accountant]) expect(JSON.stringify(log)).not.toContain(apiKey);
  const { nextCursor } = bodyOf(await api.get('/v1/audit-log?limit=3'));
  expect(bodyOf(await api.get(`/v1/audit-log?cursor=${nextCursor}`))).toEqual({ data: log.slice(3), nextCursor: null });
  const newest = bodyOf(await api.get('/v1/audit-log?order=desc&limit=3'));
  const older = bodyOf(await api.get(`/v1/audit-log?order=desc&cursor=${newest.nextCursor}`));
  expect([...newest.data, ...older.data]).toEqual(log.toReversed());
});

test('a logo is read back as it was sent', async () => {
  const api = await newTenant();
  const urlOf = async (type, name) => `data:image/${type};base64,${(await LOGOS[name]()).toString('base64')}`;
  for (const logo of [await urlOf('png', 'palette'), await urlOf('jpeg', 'progressive'), null]) {
    bodyOf(await api.patch('/v1/settings', { seller: { logo } }));
    expect(bodyOf(await api.get('/v1/settings/logo'))).toEqual({ logo });
  }
});
