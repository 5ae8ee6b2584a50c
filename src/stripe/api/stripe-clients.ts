import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Config } from '../../config/config.js';
import { Pace } from '../../sales/connection/pace.js';
import type { StripeConnection } from '../connection.js';
import { StripeApi } from './stripe-api.js';

// Stripe allows a live account 100 requests a second, a sandbox 25, and 25 to any one endpoint. A sale takes three
// endpoints or more, so these leave room for the seller's own shop.
const CALLS_PER_SECOND = { live: 50, sandbox: 18 };

/** Hands out each tenant's Stripe client. */
@Injectable()
export class StripeClients implements OnModuleDestroy {
  private readonly clients = new LRUCache<string, StripeApi>({ max: 1000 });
  private readonly agent: HttpAgent;

  constructor(
    private readonly config: Config,
    private readonly pace: Pace,
  ) {
    this.agent = new (config.stripeApiUrl?.startsWith('http:') ? HttpAgent : HttpsAgent)({ keepAlive: true });
  }

  of(connection: StripeConnection): StripeApi {
    const { tenantId, livemode, secrets } = connection;
    const name = `${tenantId} ${secrets.apiKey}`;
    const client =
      this.clients.get(name) ??
      new StripeApi(secrets.apiKey, {
        apiUrl: this.config.stripeApiUrl,
        agent: this.agent,
        pace: (pauseMs) => this.pace.turn(connection, CALLS_PER_SECOND[livemode ? 'live' : 'sandbox'], pauseMs),
      });
    this.clients.set(name, client);
    return client;
  }

  /** A Stripe that does not answer must not hold up the shutdown. The work stays queued. */
  onModuleDestroy(): void {
    this.agent.destroy();
  }
}
