import type { Agent } from 'node:http';
import { LRUCache } from 'lru-cache';
import Stripe from 'stripe';
import { Problem } from '../../http/problem.js';

export const PAGE = { limit: 100 };
const TIMEOUT_MS = 10_000;
/** The SDK repeats a request after a 500 or a lost connection, but not after a 429. */
const PAUSES_AFTER_429_MS = [100, 400, 1600];

export interface Transport {
  /** Stripe's own, unless given. */
  apiUrl?: string;
  agent?: Agent;
  /** Awaited before each request. A pause holds back all of the account's requests. */
  pace(pauseMs: number): Promise<void>;
}

export async function everything<T>(list: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of list) all.push(item);
  return all;
}

/** One account's Stripe client. */
export class StripeApi {
  readonly v1: Stripe['v1'];
  // A rate's percentage and country never change.
  private readonly taxRates = new LRUCache<string, Stripe.TaxRate>({
    max: 500,
    fetchMethod: (id) => this.v1.taxRates.retrieve(id),
  });

  constructor(apiKey: string, { apiUrl, agent, pace }: Transport) {
    const http = Stripe.createNodeHttpClient(agent);
    this.v1 = new Stripe(apiKey, {
      ...(apiUrl && addressOf(new URL(apiUrl))),
      telemetry: false,
      timeout: TIMEOUT_MS,
      maxNetworkRetries: 2,
      httpClient: {
        getClientName: () => http.getClientName(),
        async makeRequest(...request) {
          await pace(0);
          let response = await http.makeRequest(...request);
          for (const pauseMs of PAUSES_AFTER_429_MS) {
            if (response.getStatusCode() !== 429) break;
            response.toStream(() => {}).resume();
            await pace(pauseMs);
            response = await http.makeRequest(...request);
          }
          return response;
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

/** The key is good, but may not read this, or it is gone. */
export function isWithheld(error: unknown): boolean {
  return error instanceof Stripe.errors.StripeError && (error.statusCode === 403 || error.statusCode === 404);
}

/** Throws an SDK error again in our own words, since Stripe's can quote the key. Each is worth another attempt. */
export function rethrowWithoutSecrets(error: unknown): never {
  if (!(error instanceof Stripe.errors.StripeError)) throw error;
  const { statusCode, requestId } = error;
  const request = requestId ? ` Stripe's log has the request as ${requestId}.` : '';
  if (statusCode === 401 || statusCode === 403) {
    const cause = statusCode === 401 ? 'is wrong or has expired' : 'lacks a permission to read';
    throw new Problem(502, 'STRIPE_KEY_REFUSED', `The Stripe API key ${cause}.${request}`);
  }
  if (statusCode === 404) {
    throw new Problem(502, 'STRIPE_OBJECT_MISSING', `Stripe does not show this object to the API key.${request}`);
  }
  throw new Problem(502, 'STRIPE_UNAVAILABLE', `Stripe answered ${statusCode ?? 'nothing'}.${request}`);
}
