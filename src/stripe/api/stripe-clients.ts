import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { setTimeout } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Config } from '../../config/config.js';
import { Database } from '../../database/database.js';
import type { Connection } from '../connection/connections.js';
import { StripeApi } from './stripe-api.js';

// Stripe allows a live account 100 requests a second, a sandbox 25, and 25 to any one endpoint. A sale takes three
// endpoints or more, so these leave room for the seller's own shop.
const CALLS_PER_SECOND = { live: 50, sandbox: 18 };
/** So many calls after a quiet spell go out without waiting. */
const BURST = 4;

/** Hands out each tenant's Stripe client. All instances together keep one pace. */
@Injectable()
export class StripeClients implements OnModuleDestroy {
  private readonly clients = new LRUCache<string, StripeApi>({ max: 1000 });
  private readonly agent: HttpAgent;
  private stopping = false;

  constructor(
    private readonly config: Config,
    private readonly database: Database,
  ) {
    this.agent = new (config.stripeApiUrl?.startsWith('http:') ? HttpAgent : HttpsAgent)({ keepAlive: true });
  }

  of(connection: Connection): StripeApi {
    const name = `${connection.tenantId} ${connection.apiKey}`;
    const client =
      this.clients.get(name) ??
      new StripeApi(connection.apiKey, {
        apiUrl: this.config.stripeApiUrl,
        agent: this.agent,
        pace: (pauseMs) => this.pace(connection, pauseMs),
      });
    this.clients.set(name, client);
    return client;
  }

  /** A Stripe that does not answer must not hold up the shutdown. The work stays queued. */
  onModuleDestroy(): void {
    this.stopping = true;
    this.agent.destroy();
  }

  private async pace({ tenantId, livemode }: Connection, pauseMs: number): Promise<void> {
    const gapMs = 1000 / CALLS_PER_SECOND[livemode ? 'live' : 'sandbox'];
    const [turn] = await this.database.query<{ waitMs: number }>(
      `INSERT INTO stripe_pace AS pace VALUES ($1, now()) ON CONFLICT (tenant_id) DO UPDATE
       SET next_call_at = greatest(pace.next_call_at + $2 * interval '1 ms', now() + $3 * interval '1 ms')
       RETURNING extract(epoch FROM next_call_at - now()) * 1000 AS "waitMs"`,
      [tenantId, gapMs, pauseMs || -BURST * gapMs],
    );
    if (turn && turn.waitMs > 0) await setTimeout(turn.waitMs);
    if (this.stopping) throw new Error('The service is stopping.');
  }
}
