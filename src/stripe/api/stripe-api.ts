import { LRUCache } from 'lru-cache';
import Stripe from 'stripe';

export const PAGE = { limit: 100 };
const TIMEOUT_MS = 10_000;

export async function everything<T>(list: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of list) all.push(item);
  return all;
}

/** One account's Stripe client. `pace` is awaited before each request. */
export class StripeApi {
  readonly v1: Stripe['v1'];
  // A rate's percentage and country never change.
  private readonly taxRates = new LRUCache<string, Stripe.TaxRate>({
    max: 500,
    fetchMethod: (id) => this.v1.taxRates.retrieve(id),
  });

  constructor(apiKey: string, apiUrl: string | undefined, pace: () => Promise<void>) {
    const http = Stripe.createNodeHttpClient();
    this.v1 = new Stripe(apiKey, {
      ...(apiUrl && addressOf(new URL(apiUrl))),
      telemetry: false,
      timeout: TIMEOUT_MS,
      maxNetworkRetries: 2,
      httpClient: {
        getClientName: () => http.getClientName(),
        makeRequest: async (...request) => {
          await pace();
          return http.makeRequest(...request);
        },
      },
    }).v1;
  }

  taxRate(id: string): Promise<Stripe.TaxRate> {
    return this.taxRates.forceFetch(id);
  }
}

function addressOf({ protocol, hostname, port }: URL): Stripe.StripeConfig {
  const plain = protocol === 'http:';
  return { protocol: plain ? 'http' : 'https', host: hostname, port: port || (plain ? 80 : 443) };
}
