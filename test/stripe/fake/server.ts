import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { FakeAccount } from './account.js';
import { answer, ApiError } from './api.js';

/** The read-only part of Stripe's API that invoicing needs, on a loopback port. */
export class FakeStripe {
  private readonly accounts = new Map<string, FakeAccount>();
  private readonly server = createServer((request, response) => this.serve(request, response));

  static async start(): Promise<FakeStripe> {
    const fake = new FakeStripe();
    await once(fake.server.listen(0, '127.0.0.1'), 'listening');
    return fake;
  }

  /** The value for `STRIPE_API_URL`. */
  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  openAccount({ livemode = true } = {}): FakeAccount {
    const account = new FakeAccount(livemode);
    this.accounts.set(`Bearer ${account.apiKey}`, account);
    return account;
  }

  async stop(): Promise<void> {
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }

  private serve(request: IncomingMessage, response: ServerResponse): void {
    const send = (status: number, body: object) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    const url = new URL(request.url ?? '/', this.url);
    const { authorization = '' } = request.headers;
    try {
      const account = this.accounts.get(authorization);
      if (!account) throw new ApiError(401, `Invalid API Key provided: ${authorization}`);
      if (request.method !== 'GET') throw new ApiError(403, 'This key may only read.');
      account.calls.push({ path: url.pathname, at: Date.now() });
      const fault = account.fault(url.pathname);
      if (fault === 'drop') request.socket.destroy();
      else if (typeof fault === 'number') throw new ApiError(fault, `Refused for ${account.apiKey}.`);
      else if (fault !== 'hang') send(200, answer(account, url));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const type = error.status >= 500 ? 'api_error' : 'invalid_request_error';
      send(error.status, { error: { type, code: error.code, message: error.message } });
    }
  }
}
