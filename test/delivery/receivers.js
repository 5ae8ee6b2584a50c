import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTcpServer } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';
import { bodyOf, eventually } from '../support/api.js';

/** Listens on loopback until the test ends, or until `stop`. */
async function listen(server, port = 0) {
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const stop = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(stop);
  return { port: server.address().port, sockets, stop };
}

/** A real SMTP server. `mails` are parsed, with the envelope's `recipients` and the `session`. */
export async function startMailServer({ port, ...options } = {}) {
  const mails = [];
  const smtp = new SMTPServer({
    authOptional: true,
    hideSTARTTLS: true,
    disableReverseLookup: true,
    async onData(stream, session, done) {
      const recipients = session.envelope.rcptTo.map(({ address }) => address);
      mails.push({ ...(await PostalMime.parse(await buffer(stream))), recipients, session });
      done();
    },
    ...options,
  }).on('error', () => {});
  const server = await listen(smtp.server, port);
  return { ...server, mails, url: `smtp://127.0.0.1:${server.port}` };
}

/** An HTTP server that keeps its `requests`, and answers them by `answer(response, count)`. */
export async function startReceiver(answer = (response) => response.end()) {
  const requests = [];
  const server = await listen(
    createServer(async (request, response) => {
      answer(response, requests.push({ headers: request.headers, body: (await buffer(request)).toString() }));
    }),
  );
  return { ...server, requests, url: `http://127.0.0.1:${server.port}/hook` };
}

/** Takes connections, and never says a word. */
export const startSilentServer = () => listen(createTcpServer());

export const FROM = 'Beispiel GmbH <rechnung@example.com>';

export async function setEmail(api, smtpUrl, fields = {}) {
  return bodyOf(await api.patch('/v1/settings', { email: { smtpUrl, from: FROM, automatic: true, ...fields } }));
}

export async function addEndpoint(api, url, events = ['invoice.issued']) {
  return bodyOf(await api.post('/v1/webhook-endpoints', { url, events }), 201);
}

/** Waits until `count` of the tenant's operations match, and returns them. */
export function operations(api, matches, count = 1) {
  return eventually(async () => {
    const found = (await api.all('/v1/operations')).filter(matches);
    return found.length >= count && found;
  });
}

export const succeeded = ({ status }) => status === 'succeeded';
export const failed = ({ status }) => status === 'failed';
export const waiting = ({ status, problem }) => status === 'queued' && problem;
