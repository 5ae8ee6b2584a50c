import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** Shops on one loopback port, each under a path of its own. A shop answers with `[status, body, headers]`. */
export async function startShops() {
  const shops = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, 'http://127.0.0.1');
    const [, index, path] = /^\/shop(\d+)(.*)/.exec(url.pathname) ?? [];
    const shop = shops[index];
    const call = { path, query: url.searchParams, headers: request.headers, body: await text(request).catch(() => '') };
    shop?.calls.push(call);
    const fault = shop ? shop.fault(call) : 404;
    if (fault === 'drop') return request.socket.destroy();
    const [status, body, headers] = fault ? [fault, '<h1>Sorry</h1>'] : shop.answer(call);
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    open(Shop) {
      shops.push(new Shop(`http://127.0.0.1:${server.address().port}/shop${shops.length}`));
      return shops.at(-1);
    },
    async stop() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

export class FakeShop {
  orders = new Map();
  calls = [];
  /** Asked before each answer. It may give a status, or `drop` to close the connection. */
  fault = () => undefined;
  events = [];

  constructor(url) {
    this.url = url;
  }

  /** The events since the last call, each `{body, headers}`. Delivering them is up to the caller. */
  takeEvents() {
    return this.events.splice(0);
  }
}

/** What a test says about an order. Prices are in cents, and gross unless `net`. */
export const USUAL_ORDER = {
  lines: [{ name: 'Tasse', cents: 999, quantity: 2, rate: 19 }],
  shipping: { cents: 495, rate: 19 },
  buyer: { name: 'Erika Muster', street: 'Heidestraße 17', postcode: '51147', city: 'Köln', country: 'DE' },
  currency: 'EUR',
  paid: true,
};
