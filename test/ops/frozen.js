import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { eventually } from '../support/api.js';

/** Frozen settings name these, so they cannot be left to chance. Both lie below the ports that systems hand out. */
export const PORTS = { mail: 21_025, webhook: 21_080 };

/** The mail server and the webhook receiver of the frozen tenants. It waits for another run to free their ports. */
export async function startReceivers() {
  const [mails, webhooks] = [[], []];
  const onData = async (stream, _, done) => done(null, void mails.push(String(await buffer(stream))));
  const smtp = new SMTPServer({ authOptional: true, hideSTARTTLS: true, disableReverseLookup: true, onData });
  const servers = {
    mail: smtp.on('error', () => {}).server,
    webhook: createServer(async (request, response) => {
      webhooks.push({ headers: request.headers, body: String(await buffer(request)) });
      response.setHeader('connection', 'close').end();
    }),
  };
  for (const [name, server] of Object.entries(servers)) {
    await eventually(() => once(server.listen(PORTS[name], '127.0.0.1'), 'listening').catch(() => false), 100_000);
  }
  return { mails, webhooks, stop: () => Object.values(servers).forEach((server) => server.close()) };
}
