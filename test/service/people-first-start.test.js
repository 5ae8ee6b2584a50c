import { execSync } from 'node:child_process';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { FROM, startMailServer } from '../delivery/receivers.js';
import { einmal, failure } from '../ops/command.js';
import { apiAt, bodyOf, eventually, sale, SELLER } from '../support/api.js';
import { browserAfter, PASSWORD, tokenOf } from '../support/people.js';
import { startService } from '../support/service.js';

// One life of a service on the embedded database, with the keys that it makes itself, behind a proxy with a path.
const PUBLIC_URL = 'https://example.com/rechnungen';
const ENV = { OPERATOR_KEY: '', SECRETS_KEY: '', PUBLIC_URL, ALLOW_PRIVATE_TARGETS: 'true', TRUST_PROXY: 'loopback' };
const email = 'inhaberin@example.com';
const linksIn = (text) => text.match(/https:\S+token=\S+/g) ?? [];

let service, anyone, owner;
beforeAll(async () => {
  service = await startService({ env: ENV });
  anyone = apiAt(service.url);
});
afterAll(() => service?.stop());

async function restart() {
  await service.stop();
  service = await startService({ env: { ...ENV, PORT: new URL(service.url).port }, dataDir: service.dataDir });
}

const accept = (link, password) => anyone.post('/v1/invitations/accept', { token: tokenOf(link), password });

test('the first start prints a link that leads to a first invoice, and a command that issues one', async () => {
  const links = linksIn(service.log());
  expect(links).toEqual([expect.stringContaining(`${PUBLIC_URL}/console#/setup?token=`)]);
  const command = /^curl .+$/m.exec(service.log())[0];
  expect(JSON.parse(execSync(`${command} --silent --noproxy '*'`))).toMatchObject({ sandbox: true });

  await restart();
  const form = { token: tokenOf(linksIn(service.log())[0]), email, password: PASSWORD, seller: SELLER };
  const answer = await anyone.post('/v1/setup', form, { origin: 'https://example.com' });
  expect(answer.headers.get('set-cookie')).toMatch(/; Path=\/rechnungen\/; HttpOnly; Secure; SameSite=Strict$/);
  owner = browserAfter(service.url, answer);
  const issued = await owner.post('/v1/invoices', sale(), { origin: 'https://example.com' });
  expect(bodyOf(issued, 201)).toMatchObject({ number: 'RE-2026-1', sandbox: false });
  expect(issued.headers.get('cache-control')).toBe('no-store');
  // The link of the earlier start was never used, and may still lie in a log.
  bodyOf(await anyone.post('/v1/setup', { ...form, token: tokenOf(links[0]) }), 410);
});

test('guesses count by the address that the proxy names', async () => {
  const from = (address, password) => anyone.post('/v1/session', { email, password }, { 'x-forwarded-for': address });
  for (let tries = 0; tries < 10; tries++) bodyOf(await from('192.0.2.1', 'guess'), 401);
  bodyOf(await from('192.0.2.1', PASSWORD), 429);
  bodyOf(await from('192.0.2.2', PASSWORD));
});

test('a lost password is mailed to its owner alone, and the answer tells nobody who has an account', async () => {
  const { url: smtpUrl, mails } = await startMailServer();
  bodyOf(await owner.send('PATCH', '/v1/settings', { email: { smtpUrl, from: FROM, bcc: 'archiv@example.com' } }));
  for (const address of ['niemand@example.com', email]) {
    expect(await anyone.post('/v1/password-resets', { email: address })).toMatchObject({ status: 202, text: '' });
  }
  await eventually(() => mails.length > 0);
  expect(mails).toMatchObject([{ recipients: [email] }]);
  const [link] = linksIn(mails[0].text);
  expect((await owner.get('/v1/operations')).text + service.log()).not.toContain(tokenOf(link));
  bodyOf(await accept(link, 'ein ganz neues'));
  bodyOf(await owner.get('/v1/session'), 401);
});

test('the only admin gets back in by a command, with no mail', async () => {
  const env = { OPERATOR_KEY: '', SECRETS_KEY: '', DATA_DIR: service.dataDir, PORT: new URL(service.url).port };
  const { stdout } = await einmal(['password-link', email], env);
  expect(bodyOf(await accept(linksIn(stdout)[0], 'noch ein neues')).role).toBe('admin');
  expect(await einmal(['password-link', 'niemand@example.com'], env)).toMatchObject(failure(2, /Nobody signs in/));
});
