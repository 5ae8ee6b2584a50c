import { randomUUID } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { barePayment } from '../../dist/test/stripe/fake/flows.js';
import { FakeStripe } from '../../dist/test/stripe/fake/server.js';
import { bodyOf, createTenant, eventually, RECIPIENT, sale } from '../support/api.js';
import { postgresBin, startPostgres } from '../support/postgres.js';
import { startService } from '../support/service.js';
import * as to from './receivers.js';
import { addEndpoint, failed, operations, setEmail, succeeded, waiting } from './receivers.js';

const recipient = { ...RECIPIENT, email: 'erika@example.com' };
const send = (api, { id }, fields) => api.post(`/v1/invoices/${id}/send`, { idempotencyKey: randomUUID(), ...fields });
const reply = (responseCode, text = 'No') => Object.assign(new Error(text), { responseCode });
const matters = (api, kind) => api.all(`/v1/attention?kind=${kind}`);
const retry = async (api, { id }) => bodyOf(await api.post(`/v1/operations/${id}/retry`), 202);

/** A server that refuses each address with its replies, the last one first, and then takes it. */
const refusing = (replies) => ({ onRcptTo: ({ address }, _, done) => done(replies[address]?.pop()) });

let cluster, databaseUrl, service, stripe;
const newTenant = (options) => createTenant(service.url, options);

async function start(env) {
  service = await startService({ databaseUrl, dataDir: service?.dataDir, env: { STRIPE_API_URL: stripe.url, ...env } });
}

beforeAll(async () => {
  stripe = await FakeStripe.start();
  cluster = postgresBin && (await startPostgres());
  databaseUrl = await cluster?.createDatabase();
  await start({ ALLOW_PRIVATE_TARGETS: 'true' });
});

afterAll(async () => {
  await service?.stop();
  await Promise.all([cluster?.stop(), stripe?.stop()]);
});

/** A tenant that mails to a server of its own. */
async function mailingTenant({ server: options, email, ...tenant } = {}) {
  const [api, server] = await Promise.all([newTenant(tenant), to.startMailServer(options)]);
  await setEmail(api, server.url, email);
  return { api, server, mails: server.mails };
}

describe('mail', () => {
  test('a new invoice is mailed once, with the very PDF that the API hands out', async () => {
    const { api, mails } = await mailingTenant({ email: { bcc: 'archiv@example.com' } });
    const request = sale({ recipient, dueDate: '2026-05-16' });
    const [invoice] = await Promise.all([1, 2, 3].map(async () => (await api.post('/v1/invoices', request)).body));
    await api.issue();
    const [operation] = await operations(api, succeeded);

    expect(await api.all('/v1/operations')).toMatchObject([{ kind: 'mail', invoiceId: invoice.id }]);
    expect(mails).toMatchObject([
      {
        recipients: ['erika@example.com', 'archiv@example.com'],
        from: { name: 'Beispiel GmbH', address: 'rechnung@example.com' },
        subject: 'Rechnung RE-2026-1 von Beispiel GmbH',
        messageId: `<${operation.id}@example.com>`,
        attachments: [{ filename: 'RE-2026-1.pdf', mimeType: 'application/pdf' }],
      },
    ]);
    expect(mails[0].bcc).toBeUndefined();
    expect(mails[0].text).toContain('Rechnungsbetrag: 59,50\u00a0€\nZahlbar bis zum 16.05.2026.');
    const pdf = await api.get(`/v1/invoices/${invoice.id}/pdf`);
    expect(Buffer.from(mails[0].attachments[0].content).equals(pdf.bytes)).toBe(true);
  });

  test('an XRechnung goes as its XML, in English where the document is', async () => {
    const { api, mails } = await mailingTenant();
    const { id } = await api.issue({ recipient, format: 'xrechnung', buyerReference: '04011000-1', language: 'en' });
    await operations(api, succeeded);
    expect(mails[0].subject).toBe('Invoice RE-2026-1 from Beispiel GmbH');
    const xml = await api.get(`/v1/invoices/${id}/xml?format=xrechnung-cii`);
    expect(mails[0].attachments.map(({ content }) => Buffer.from(content).toString())).toEqual([xml.text]);
  });

  test('a correction is mailed too, and a later copy of a settled invoice asks for no money', async () => {
    const { api, mails } = await mailingTenant();
    const invoice = await api.issue({ recipient, dueDate: '2026-05-16' });
    await operations(api, succeeded);
    bodyOf(await api.post(`/v1/invoices/${invoice.id}/cancellation`, { idempotencyKey: 'c' }), 201);
    await operations(api, succeeded, 2);
    await send(api, invoice);
    await operations(api, succeeded, 3);
    expect(mails[1].subject).toMatch(/^Stornorechnung RK-/);
    expect(mails.map(({ text }) => text.includes('Zahlbar'))).toEqual([true, false, false]);
  });

  test('nothing is sent unless asked for, and /send sends once per key', async () => {
    const { api, mails } = await mailingTenant({ email: { automatic: false } });
    const invoice = await api.issue({ recipient });
    const request = { idempotencyKey: 'copy', to: ' einkauf@example.org ' };
    const answers = await Promise.all([1, 2, 3].map(() => send(api, invoice, request)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
    await operations(api, succeeded);
    const { operationId, messageId } = answers[0].body;
    expect(await api.all('/v1/operations')).toMatchObject([{ id: operationId }]);
    expect(mails).toMatchObject([{ recipients: ['einkauf@example.org'], messageId }]);
  });

  test('/send says what is missing, and is not for accountants or other tenants', async () => {
    const api = await newTenant();
    const invoice = await api.issue();
    expect(bodyOf(await send(api, invoice), 422).code).toBe('EMAIL_NOT_CONFIGURED');
    await setEmail(api, (await to.startMailServer()).url);
    expect(bodyOf(await send(api, invoice), 422).code).toBe('EMAIL_ADDRESS_MISSING');
    expect((await send(api, invoice, { to: 'a@example.com\r\nBcc: b@example.com' })).status).toBe(400);
    expect((await send(await api.as('accountant'), invoice)).status).toBe(403);
    expect((await send(await newTenant(), invoice)).status).toBe(404);
  });

  test('a sandbox mails only its seller', async () => {
    const { api, mails } = await mailingTenant({ mode: 'sandbox', email: { bcc: 'archiv@example.com' } });
    await send(api, await api.issue({ recipient }), { to: 'einkauf@example.org' });
    await operations(api, succeeded, 2);
    expect(mails.map(({ recipients }) => recipients)).toEqual([['rechnung@example.com'], ['rechnung@example.com']]);
    expect(mails[0].subject).toMatch(/^\[TEST\] /);
  });

  test('a name with a line break adds no header', async () => {
    const name = 'Müller\r\nBcc: b@example.com\r\nX-Added: yes';
    const { api, mails } = await mailingTenant({
      seller: { name },
      email: { from: '"A\r\nX-Added: yes" <a@example.com>' },
    });
    await api.issue({ recipient: { ...recipient, name } });
    await operations(api, succeeded);
    expect(mails[0].recipients).toEqual(['erika@example.com']);
    expect(mails[0].headers.filter(({ key }) => key === 'bcc' || key === 'x-added')).toEqual([]);
    expect(mails[0].subject).toBe('Rechnung RE-2026-1 von Müller Bcc: b@example.com X-Added: yes');
  });

  test('it arrives after the server was down, under the Message-ID that was promised', async () => {
    const { api, server } = await mailingTenant({ email: { automatic: false } });
    server.stop();
    const { messageId } = bodyOf(await send(api, await api.issue({ recipient })), 201);
    const [{ problem }] = await operations(api, waiting);
    expect(problem).toMatchObject({ code: 'DELIVERY_FAILED', detail: expect.stringContaining('ECONNREFUSED') });
    const { mails } = await to.startMailServer({ port: server.port });
    await operations(api, succeeded);
    expect(mails).toMatchObject([{ messageId, attachments: [{ filename: 'RE-2026-1.pdf' }] }]);
  });

  const bcc = 'archiv@example.com';

  test.each([
    ['the recipient', recipient.email, [[bcc], [recipient.email]]],
    ['the blind copy', bcc, [[recipient.email], [bcc]]],
  ])('when %s is greylisted, each address still gets the mail once', async (_, address, expected) => {
    const { api, mails } = await mailingTenant({ server: refusing({ [address]: [reply(450)] }), email: { bcc } });
    await api.issue({ recipient });
    expect(await operations(api, succeeded)).toMatchObject([{ attempts: 2, result: { to: recipient.email } }]);
    expect(mails.map(({ recipients }) => recipients)).toEqual(expected);
    expect(mails.map((mail) => mail.to[0].address)).toEqual([recipient.email, recipient.email]);
  });

  test.each([
    [recipient.email, false],
    [bcc, true],
  ])('a refusal of %s fails it and asks for attention, until a retry reaches that address', async (address, isCopy) => {
    const server = refusing({ [address]: [reply(550, '5.1.1 User unknown')] });
    const { api, mails } = await mailingTenant({ server, email: { bcc } });
    const { id: invoiceId } = await api.issue({ recipient });
    const [operation] = await operations(api, failed);
    expect(operation).toMatchObject({ attempts: 1, problem: { code: 'DELIVERY_REFUSED' } });
    const subject = { operationId: operation.id, invoiceId, isCopy, cause: expect.stringContaining('User unknown') };
    expect(await matters(api, 'mailFailed')).toMatchObject([{ subject }]);
    await retry(api, operation);
    await operations(api, succeeded);
    expect(mails.flatMap(({ recipients }) => recipients).sort()).toEqual([bcc, recipient.email]);
    expect(await matters(api, 'mailFailed')).toEqual([]);
  });

  test('a denied relay asks for attention at once, and mail waits until it is mended', async () => {
    let isMended = false;
    const onRcptTo = (_, __, done) => done(isMended ? null : reply(554, '5.7.1 Relay access denied'));
    const { api, mails } = await mailingTenant({ server: { onRcptTo }, email: { bcc } });
    await Promise.all([api.issue({ recipient }), api.issue({ recipient })]);
    await operations(api, waiting);
    expect(await matters(api, 'mailDelayed')).toMatchObject([{ detail: expect.stringContaining('Relay access') }]);
    isMended = true;
    await operations(api, succeeded, 2);
    expect([mails.length, await matters(api, 'mailDelayed')]).toEqual([2, []]);
    expect(mails[0].session.hostNameAppearsAs).toMatch(/^[\w.-]+\.[a-z]+$/);
  });

  test.each(['smtp', 'smtps'])('%s: mail waits for a trusted certificate and the right password', async (scheme) => {
    const onAuth = ({ password }, _, done) =>
      password === 'p/ss-right' ? done(null, { user: 'shop' }) : done(reply(535));
    const options = { secure: scheme === 'smtps', hideSTARTTLS: false, authOptional: false, onAuth };
    const [api, { port, mails }] = await Promise.all([newTenant(), to.startMailServer(options)]);
    const url = (password, query = '?tls.rejectUnauthorized=false') =>
      `${scheme}://shop:${password}@127.0.0.1:${port}${query}`;
    const waitsFor = (cause) => operations(api, ({ problem }) => cause.test(problem?.detail));
    await setEmail(api, url('p%2Fss-right', ''));
    await api.issue({ recipient });
    await waitsFor(/certificate/);
    await setEmail(api, url('p%2Fss-wrong'));
    await waitsFor(/user name and password/);
    await setEmail(api, url('p%2Fss-right'));
    await operations(api, succeeded);
    expect(mails).toMatchObject([{ session: { secure: true, user: 'shop' } }]);
    expect(service.log() + (await api.get('/v1/audit-log')).text).not.toMatch(/ss-(right|wrong)/);
  });

  test('the settings refuse an option of the transport', async () => {
    const email = { smtpUrl: `${(await to.startMailServer()).url}?pool=true`, from: to.FROM };
    const answer = await (await newTenant()).patch('/v1/settings', { email });
    expect(bodyOf(answer, 400).errors).toMatchObject([{ path: 'email.smtpUrl' }]);
  });
});

describe('webhooks', () => {
  test('each event comes once to the endpoints that want it, and verifies with the reference library', async () => {
    const [api, all, paid] = await Promise.all([newTenant(), to.startReceiver(), to.startReceiver()]);
    await api.issue();
    const { secret } = await addEndpoint(api, all.url, ['invoice.issued', 'invoice.corrected', 'INVOICE.PAID']);
    const other = await addEndpoint(api, paid.url, ['invoice.paid']);
    await (await newTenant()).issue();
    const invoice = await api.issue({ idempotencyKey: 'order' });
    bodyOf(await api.post('/v1/invoices', sale({ idempotencyKey: 'order' })), 200);
    const path = `/v1/invoices/${invoice.id}`;
    bodyOf(await api.post(`${path}/payments`, { idempotencyKey: 'p', amountCents: 5950, method: 'card' }), 201);
    const correction = bodyOf(await api.post(`${path}/credit-notes`, { idempotencyKey: 'c', grossCents: 100 }), 201);
    await operations(api, succeeded, 4);

    const events = all.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
    expect(events.sort((one, two) => one.type.localeCompare(two.type))).toMatchObject([
      { type: 'invoice.corrected', data: { id: correction.id, corrects: { id: invoice.id } } },
      { type: 'invoice.issued', timestamp: invoice.createdAt, data: { hash: invoice.hash, recipient: RECIPIENT } },
      { type: 'invoice.paid', data: { id: invoice.id } },
    ]);
    const [{ body, headers }] = paid.requests;
    expect(new Webhook(other.secret).verify(body, headers).type).toBe('invoice.paid');
    expect(() => new Webhook(secret).verify(body, headers)).toThrow('No matching signature');
    expect(await api.all('/v1/operations')).toHaveLength(4);
  });

  test('a Stripe sale that needs attention is announced', async () => {
    const [api, receiver, account] = [await newTenant(), await to.startReceiver(), stripe.openAccount()];
    const { secret } = await addEndpoint(api, receiver.url, ['sale.needs_attention']);
    const connection = { apiKey: account.apiKey, webhookSecrets: [account.webhookSecret], issuer: 'stripe' };
    const { webhookPath } = bodyOf(await api.put('/v1/stripe', { ...connection, graceSeconds: 0 }));
    barePayment(account, { amount: 4900 });
    for (const event of account.takeEvents()) await account.deliver(service.url + webhookPath, event);
    const { body, headers } = await eventually(() => receiver.requests[0]);
    const [sale] = await api.all('/v1/stripe/sales?status=needsAttention');
    expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: 'sale.needs_attention', data: sale });
  });

  test('each new matter is announced once, and an endpoint that fails is one matter until it is served', async () => {
    let status = 410;
    const [api, watcher] = await Promise.all([newTenant(), to.startReceiver()]);
    const gone = await to.startReceiver((response) => response.writeHead(status).end());
    const { secret } = await addEndpoint(api, watcher.url, ['attention.raised']);
    const { id: endpointId } = await addEndpoint(api, `${gone.url}?token=hunter2`, [
      'invoice.issued',
      'attention.raised',
    ]);
    for (const issueDate of ['2026-05-01', '2026-05-02']) await api.issue({ issueDate });
    const failures = await operations(api, failed, 3);
    await operations(api, succeeded);
    const [entry, ...others] = await api.all('/v1/attention');
    expect([entry, others]).toMatchObject([{ kind: 'webhookFailed', subject: { endpointId } }, []]);
    expect(JSON.stringify(entry)).not.toContain('hunter2');
    expect(watcher.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers))).toMatchObject([
      { type: 'attention.raised', timestamp: entry.createdAt, data: { id: entry.id, kind: 'webhookFailed' } },
    ]);

    status = 200;
    for (const [index, failure] of failures.entries()) {
      expect(await matters(api, 'webhookFailed')).toHaveLength(1);
      await retry(api, failure);
      await operations(api, succeeded, index + 2);
    }
    expect(await matters(api, 'webhookFailed')).toEqual([]);
  });

  test('a failure is tried again with the same id and body, and a redirect is not followed', async () => {
    const [api, elsewhere] = await Promise.all([newTenant(), to.startReceiver()]);
    const { url, requests } = await to.startReceiver((response, count) =>
      response.writeHead([307, 404, 204][count - 1], { location: elsewhere.url }).end(),
    );
    await addEndpoint(api, url);
    await api.issue();
    const [{ id, attempts }] = await operations(api, succeeded);
    expect(attempts).toBe(3);
    expect(requests).toMatchObject(Array(3).fill({ headers: { 'webhook-id': id }, body: requests[0].body }));
    expect(elsewhere.sockets).toEqual([]);
  });

  test('410 ends a delivery, Retry-After puts it off, and an endless answer is cut short', async () => {
    const api = await newTenant();
    for (const answer of [
      (response) => response.writeHead(410).end(),
      (response) => response.writeHead(429, { 'retry-after': 600 }).end(),
      (response) => response.write(Buffer.alloc(100_000)),
    ]) {
      await addEndpoint(api, (await to.startReceiver(answer)).url);
    }
    await api.issue();
    expect(await operations(api, failed)).toMatchObject([{ problem: { code: 'DELIVERY_REFUSED' } }]);
    expect(await operations(api, succeeded)).toHaveLength(1);
    const [{ nextAttemptAt, createdAt }] = await operations(api, waiting);
    expect(Date.parse(nextAttemptAt) - Date.parse(createdAt)).toBeGreaterThanOrEqual(600_000);
  });

  test('endpoints are listed without their secret, are limited, and get nothing once removed', async () => {
    const [api, { url }] = await Promise.all([
      newTenant(),
      to.startReceiver((response) => response.writeHead(500).end()),
    ]);
    const { secret, ...endpoint } = await addEndpoint(api, `${url}?token=hunter2`);
    expect(await api.all('/v1/webhook-endpoints')).toEqual([endpoint]);
    await api.issue();
    expect((await (await newTenant()).delete(`/v1/webhook-endpoints/${endpoint.id}`)).status).toBe(404);
    expect((await api.delete(`/v1/webhook-endpoints/${endpoint.id}`)).status).toBe(204);
    await api.issue();
    await operations(api, failed);
    expect(await api.all('/v1/operations')).toMatchObject([{ problem: { code: 'ENDPOINT_REMOVED' } }]);
    const logs = service.log() + (await api.get('/v1/audit-log')).text;
    expect([secret, 'hunter2', endpoint.id].map((text) => logs.includes(text))).toEqual([false, false, true]);

    const add = async (fields, caller = api) =>
      (await caller.post('/v1/webhook-endpoints', { url, events: ['invoice.paid'], ...fields })).status;
    const bad = [
      { url: 'shop' },
      { url: url.replace('http', 'ftp') },
      { url: url.replace('//', '//a:b@') },
      { events: [] },
      { events: ['x'] },
    ];
    for (const fields of bad) expect(await add(fields)).toBe(400);
    expect(await add({}, await api.as('issuer'))).toBe(403);
    const statuses = await Promise.all(Array.from({ length: 11 }, () => add()));
    expect(statuses.sort()).toEqual([...Array(10).fill(201), 422]);
  });
});

// These two restart the service, so they come last.
describe('receivers that hang', () => {
  test('delay no other work, and no shutdown; what was cut off is sent after the restart', async () => {
    const { api: otherTenant, mails } = await mailingTenant();
    const [api, healthy, silent] = await Promise.all([newTenant(), to.startReceiver(), to.startSilentServer()]);
    let isHanging = true;
    const hanging = await to.startReceiver((response) => isHanging || response.end());
    await addEndpoint(api, hanging.url);
    await addEndpoint(api, healthy.url);
    await setEmail(api, `smtp://127.0.0.1:${silent.port}`);
    const invoices = Array.from({ length: 60 }, () => sale({ recipient }));
    bodyOf(await api.post('/v1/invoices/batch', { invoices }));
    await otherTenant.issue({ recipient });

    await eventually(() => healthy.requests.length === 60 && mails.length === 1 && silent.sockets.length > 0);
    // No call to a hanging receiver has ended yet, so none of the others has waited for one.
    expect((await api.all('/v1/operations')).filter(({ problem }) => problem)).toEqual([]);
    expect(hanging.requests.length).toBeLessThanOrEqual(10);

    expect(await service.stop()).toBe(0);
    isHanging = false;
    await start({ ALLOW_PRIVATE_TARGETS: 'true' });
    const restarted = api.at(service.url);
    await operations(restarted, ({ kind, problem }) => kind === 'mail' && /was stopping/.test(problem?.detail));
    await operations(restarted, succeeded, 120);
    expect(new Set(hanging.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(60);
    bodyOf(await restarted.patch('/v1/settings', { email: null }));
  });
});

describe('without ALLOW_PRIVATE_TARGETS', () => {
  test('loopback cannot be entered, and is not connected to, whether by address or by name', async () => {
    const { port, sockets } = await to.startSilentServer();
    const tenants = [];
    for (const host of ['127.0.0.1', 'localhost']) {
      const api = await newTenant();
      await addEndpoint(api, `http://${host}:${port}`);
      await setEmail(api, `smtp://${host}:${port}`);
      tenants.push(api);
    }
    await service.stop();
    await start();

    for (const api of tenants.map((tenant) => tenant.at(service.url))) {
      await api.issue({ recipient });
      const refusal = { problem: { code: 'PRIVATE_TARGET' } };
      expect(await operations(api, failed, 2)).toMatchObject([refusal, refusal]);
    }
    const api = await newTenant();
    for (const host of ['127.0.0.1', 'LOCALHOST', '0x7f.1', '2130706433', '[::ffff:127.0.0.1]']) {
      const endpoint = { url: `http://${host}:${port}`, events: ['invoice.issued'] };
      expect(bodyOf(await api.post('/v1/webhook-endpoints', endpoint), 422).code).toBe('PRIVATE_TARGET');
      const email = { smtpUrl: `smtp://${host}:${port}`, from: to.FROM };
      expect(bodyOf(await api.patch('/v1/settings', { email }), 422).code).toBe('PRIVATE_TARGET');
    }
    expect(sockets).toEqual([]);
  });
});
