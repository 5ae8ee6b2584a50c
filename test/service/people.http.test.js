import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { apiAt, bodyOf, sale, SELLER } from '../support/api.js';
import { addPerson, browserAfter, newEmail, PASSWORD, tokenOf } from '../support/people.js';
import { sql } from '../support/postgres.js';
import { OPERATOR_KEY } from '../support/service.js';
import { newTenant, shared } from '../support/shared-service.js';

const [anyone, operator] = [apiAt(shared.url), apiAt(shared.url, OPERATOR_KEY)];
const outcomeOf = ({ status, body }) => `${status} ${body?.code ?? ''}`.trim();
const signIn = (body, headers) => anyone.post('/v1/session', body, headers);
const accept = (link, password = PASSWORD) =>
  anyone.post('/v1/invitations/accept', { token: tokenOf(link.inviteUrl), password });
const statusOf = async (browser) => (await browser.get('/v1/session')).status;

describe('an invitation', () => {
  test('works once, and the logs name the person', async () => {
    const [admin, email] = [await newTenant(), newEmail()];
    const link = bodyOf(await admin.post('/v1/users', { email: ` ${email.toUpperCase()}`, role: 'admin' }), 201);
    const lookUp = () => anyone.post('/v1/invitations/look-up', { token: tokenOf(link.inviteUrl) });
    expect(link.inviteUrl).toContain(`${shared.url}/console#/invite?token=`);
    expect(bodyOf(await lookUp())).toMatchObject({ email, hasPassword: false, tenant: { id: admin.tenantId } });
    expect(outcomeOf(await admin.post('/v1/users', { email, role: 'issuer' }))).toBe('409 USER_EXISTS');
    expect(outcomeOf(await signIn({ email, password: PASSWORD }))).toBe('401 SIGN_IN_FAILED');
    expect(bodyOf(await accept(link, 'kurz'), 400).errors[0].path).toBe('password');

    const answers = await Promise.all([accept(link), accept(link), accept(link)]);
    expect(answers.map(outcomeOf).sort()).toEqual(['200', '410 LINK_INVALID', '410 LINK_INVALID']);
    expect(outcomeOf(await lookUp())).toBe('410 LINK_INVALID');
    const accepted = answers.find(({ status }) => status === 200);
    expect(accepted.headers.get('set-cookie')).toMatch(/; Max-Age=1209600; Path=\/; HttpOnly; SameSite=Strict$/);
    const browser = browserAfter(shared.url, accepted);
    bodyOf(await browser.send('PATCH', '/v1/settings', { paymentTermsDays: 7 }));
    expect((await admin.all('/v1/audit-log')).slice(-3)).toMatchObject([
      { actor: 'admin', action: 'user.invited', details: { email } },
      { actor: email, action: 'user.passwordSet' },
      { actor: email, action: 'settings.changed' },
    ]);
    expect(await admin.all('/v1/users')).toEqual([
      { id: link.id, email, role: 'admin', status: 'active', createdAt: expect.any(String) },
    ]);
    const log = readFileSync(shared.logFile, 'utf8');
    for (const secret of [tokenOf(link.inviteUrl), PASSWORD, browser.cookie.split('=')[1]]) {
      expect(log.includes(secret)).toBe(false);
    }
  });

  // Only a server lets a test at its tables.
  if (shared.databaseUrl) {
    test('expires, as a session does, and no secret is stored', async () => {
      const admin = await newTenant();
      const browser = await addPerson(admin, 'issuer');
      const id = browser.session.userId;
      const link = bodyOf(await admin.post(`/v1/users/${id}/invitations`), 201);
      const stored = await sql(
        shared.databaseUrl,
        `WITH i AS (UPDATE invitations SET expires_at = now() - interval '1 s' WHERE user_id = $1 RETURNING *),
         s AS (UPDATE sessions SET expires_at = now() - interval '1 s' WHERE user_id = $1 RETURNING *)
       SELECT password_hash, i.token_hash || s.token_hash AS tokens FROM users, i, s WHERE id = $1`,
        [id],
      );
      expect(stored).toEqual([
        { password_hash: expect.stringMatching(/^\$argon2id\$/), tokens: expect.stringMatching(/^[0-9a-f]{128}$/) },
      ]);
      expect(outcomeOf(await accept(link))).toBe('410 LINK_INVALID');
      expect(await statusOf(browser)).toBe(401);
    });
  }
});

describe('a session', () => {
  test('follows its person: a new role, a new password, signing out, being removed', async () => {
    const admin = await newTenant();
    const first = await addPerson(admin, 'issuer');
    const { name: email, userId } = first.session;
    const second = browserAfter(shared.url, await signIn({ email, password: PASSWORD.normalize('NFD') }));
    bodyOf(await second.post('/v1/invoices', sale()), 201);
    bodyOf(await admin.patch(`/v1/users/${userId}`, { role: 'accountant' }));
    bodyOf(await second.post('/v1/invoices', sale()), 403);

    expect((await second.send('DELETE', '/v1/session')).headers.get('set-cookie')).toMatch(/=; Max-Age=0/);
    expect([await statusOf(first), await statusOf(second)]).toEqual([200, 401]);
    const change = { email, password: PASSWORD, newPassword: 'ein ganz neues' };
    const third = browserAfter(shared.url, await anyone.post('/v1/password', change));
    expect([await statusOf(first), await statusOf(third)]).toEqual([401, 200]);
    expect(outcomeOf(await anyone.post('/v1/password', change))).toBe('401 SIGN_IN_FAILED');

    const link = bodyOf(await admin.post(`/v1/users/${userId}/invitations`), 201);
    bodyOf(await admin.delete(`/v1/users/${userId}`), 204);
    expect(await statusOf(third)).toBe(401);
    expect(outcomeOf(await accept(link))).toBe('410 LINK_INVALID');
  });

  test('of an API key has its role, and ends with it', async () => {
    const admin = await newTenant();
    const { id, apiKey } = bodyOf(await admin.post('/v1/api-keys', { role: 'issuer', name: 'Kasse' }), 201);
    const browser = browserAfter(shared.url, await signIn({ apiKey }));
    expect(bodyOf(await browser.get('/v1/session'))).toMatchObject({ name: 'Kasse', role: 'issuer' });
    bodyOf(await browser.get('/v1/settings'), 403);
    bodyOf(await apiAt(shared.url, browser.cookie.split('=')[1]).get('/v1/session'), 401);
    bodyOf(await admin.delete(`/v1/api-keys/${id}`), 204);
    expect(await statusOf(browser)).toBe(401);
    expect(outcomeOf(await signIn({ apiKey }))).toBe('401 SIGN_IN_FAILED');
    expect(outcomeOf(await signIn({ apiKey: OPERATOR_KEY }))).toBe('401 SIGN_IN_FAILED');
    expect(bodyOf(await signIn({}), 400).errors.map(({ path }) => path)).toEqual(['email', 'password']);
  });

  test('serves no page of another site', async () => {
    const admin = await newTenant();
    const browser = await addPerson(admin, 'admin');
    for (const headers of [
      { 'sec-fetch-site': 'cross-site' },
      { 'sec-fetch-site': 'same-site', origin: shared.url },
      { origin: 'https://shop.example.com' },
      { origin: 'null' },
    ]) {
      const answers = [
        await browser.post('/v1/invoices', sale(), headers),
        await browser.get('/v1/invoices', headers),
        await browser.send('DELETE', '/v1/session', undefined, headers),
        await signIn({ apiKey: admin.apiKey }, headers),
      ];
      expect(new Set(answers.map(outcomeOf))).toEqual(new Set(['403 CROSS_SITE_REQUEST']));
      bodyOf(await admin.get('/v1/invoices', headers));
    }
    for (const headers of [{ 'sec-fetch-site': 'same-origin', origin: 'null' }, { origin: shared.url }]) {
      bodyOf(await browser.post('/v1/invoices', sale(), headers), 201);
    }
    expect(await admin.all('/v1/invoices')).toHaveLength(2);
  });
});

test("one address in several tenants: an admin's link opens only that admin's tenant", async () => {
  const [one, two, three, email] = [await newTenant(), await newTenant(), await newTenant(), newEmail()];
  await addPerson(one, 'admin', { email });
  await addPerson(two, 'accountant', { email });
  await addPerson(three, 'admin', { email, password: 'chosen by a stranger' });
  const own = { email, password: PASSWORD };
  expect(bodyOf(await signIn(own))).toMatchObject({
    tenant: { id: one.tenantId },
    otherTenants: [{ id: two.tenantId }],
  });
  expect(bodyOf(await signIn({ ...own, tenantId: two.tenantId })).role).toBe('accountant');
  const stranger = { email, password: 'chosen by a stranger' };
  expect(bodyOf(await signIn(stranger))).toMatchObject({ tenant: { id: three.tenantId }, otherTenants: [] });
  bodyOf(await signIn({ ...stranger, tenantId: one.tenantId }), 401);
});

test('guessing stops after ten tries, also when they come at once, and a new link leads back in', async () => {
  const admin = await newTenant();
  const old = await addPerson(admin, 'admin');
  const { name: email, userId } = old.session;
  const guesses = await Promise.all(Array.from({ length: 12 }, (_, at) => signIn({ email, password: `guess ${at}` })));
  expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), 429, 429]);
  bodyOf(await signIn({ email, password: PASSWORD }), 429);

  const outdated = bodyOf(await admin.post(`/v1/users/${userId}/invitations`), 201);
  const { links } = bodyOf(await operator.post('/v1/password-links', { email }), 201);
  expect(outcomeOf(await accept(outdated))).toBe('410 LINK_INVALID');
  expect(await statusOf(browserAfter(shared.url, await accept(links[0], 'ein ganz neues')))).toBe(200);
  expect(await statusOf(old)).toBe(401);
});

test('the last admin stays, and an accountant changes only datev', async () => {
  const admin = await newTenant();
  const [boss, accountant] = [await addPerson(admin, 'admin'), await addPerson(admin, 'accountant')];
  const self = `/v1/users/${boss.session.userId}`;
  bodyOf(await boss.post('/v1/users', { email: newEmail(), role: 'admin' }), 201);
  expect(outcomeOf(await boss.send('DELETE', self))).toBe('409 LAST_ADMIN');
  expect(outcomeOf(await boss.send('PATCH', self, { role: 'issuer' }))).toBe('409 LAST_ADMIN');

  const datev = { adviserNumber: 1001, clientNumber: 7 };
  for (const more of [{ seller: { iban: null } }, { vatBasis: 'issue' }, { email: null }]) {
    bodyOf(await accountant.send('PATCH', '/v1/settings', { datev, ...more }), 403);
  }
  expect(bodyOf(await accountant.send('PATCH', '/v1/settings', { datev }))).toMatchObject({ datev, seller: SELLER });
  expect(bodyOf(await boss.get('/v1/session')).role).toBe('admin');
});

test('a set-up link creates one seller, and survives a mistake in the form', async () => {
  const token = tokenOf(bodyOf(await operator.post('/v1/setup-links'), 201).setupUrl);
  const form = { token, email: newEmail(), password: PASSWORD, seller: SELLER };
  const setUp = (changes) => anyone.post('/v1/setup', { ...form, ...changes });
  for (const cut of [token.slice(0, -4), token.slice(0, 20), 'x']) {
    expect(outcomeOf(await setUp({ token: cut }))).toBe('410 LINK_INVALID');
  }
  expect(outcomeOf(await setUp({ seller: { ...SELLER, country: 'AT' } }))).toBe('422 SELLER_INVALID');
  bodyOf(await anyone.post('/v1/setup/look-up', { token }), 204);
  const answers = (await Promise.all([setUp(), setUp()])).sort((one, other) => one.status - other.status);
  expect(answers.map(outcomeOf)).toEqual(['201', '410 LINK_INVALID']);
  const browser = browserAfter(shared.url, answers[0]);
  expect(browser.session).toMatchObject({ role: 'admin', tenant: { name: SELLER.name, mode: 'live' } });
  expect(bodyOf(await browser.post('/v1/invoices', sale()), 201).number).toBe('RE-2026-1');
});
