import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { SecretBox } from '../../config/secret-box.js';
import { Database } from '../../database/database.js';
import { dayIn } from '../../domain/calendar.js';
import type { Fault } from '../../domain/rule-violation.js';
import type { Caller } from '../../http/caller.js';
import { faulty, invalid, Problem } from '../../http/problem.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { checkedVat, DEFAULTS, type ConnectionDto } from './connection.dto.js';
import { StoredConnection, type StripeSettings } from './connection.entity.js';

interface Secrets {
  apiKey: string;
  webhookSecrets: string[];
}

export interface Connection extends Secrets, Omit<StoredConnection, 'sealedSecrets'> {}

/** How long another instance may go on accepting a webhook secret that was removed. */
const RECENT_MS = 2000;

/** Each tenant's Stripe settings and secrets. */
@Injectable()
export class Connections {
  private readonly recent = new LRUCache<string, Connection>({ max: 10_000, ttl: RECENT_MS });

  constructor(
    private readonly database: Database,
    private readonly secrets: SecretBox,
    private readonly tenants: TenantsService,
  ) {}

  /** As it was a moment ago, if it was read then. */
  peek(tenantId: string): Connection | undefined {
    return this.recent.get(tenantId);
  }

  async find(tenantId: string): Promise<Connection | undefined> {
    const stored = await this.database.manager.findOneBy(StoredConnection, { tenantId });
    if (!stored) return undefined;
    const connection = { ...this.open(stored), tenantId, livemode: stored.livemode, settings: stored.settings };
    this.recent.set(tenantId, connection);
    return connection;
  }

  async get(tenantId: string): Promise<Connection> {
    const connection = await this.find(tenantId);
    if (!connection) throw new Problem(404, 'STRIPE_NOT_CONNECTED', 'Connect Stripe first, with PUT /v1/stripe.');
    return connection;
  }

  async put(caller: Caller, { apiKey, webhookSecrets, defaultVat, ...given }: ConnectionDto): Promise<void> {
    const { tenantId } = caller;
    await this.tenants.change(tenantId, caller, async ({ manager, tenant, audit }) => {
      const before = await manager.findOneBy(StoredConnection, { tenantId });
      // With both secrets given the stored ones stay shut, so that they can be replaced after SECRETS_KEY was lost.
      const kept = before && !(apiKey && webhookSecrets) ? this.open(before) : undefined;
      const livemode = tenant.mode === 'live';
      const secrets = checked(apiKey ?? kept?.apiKey, webhookSecrets ?? kept?.webhookSecrets, livemode);
      const startsOn = before?.settings.startsOn ?? dayIn(tenant.settings.timeZone, Date.now());
      const settings: StripeSettings = { ...DEFAULTS, startsOn, ...given, defaultVat: checkedVat(defaultVat) };
      const sealedSecrets = this.secrets.seal(tenantId, JSON.stringify(secrets));
      await manager.save(StoredConnection, { tenantId, livemode, sealedSecrets, settings });
      const entered = { apiKeyEntered: Boolean(apiKey), webhookSecretsEntered: Boolean(webhookSecrets) };
      audit('stripe.changed', { before: before?.settings, after: settings, ...entered });
    });
    this.recent.delete(tenantId);
  }

  private open({ tenantId, sealedSecrets }: StoredConnection): Secrets {
    return JSON.parse(this.secrets.open(tenantId, sealedSecrets)) as Secrets;
  }
}

function checked(apiKey: string | undefined, webhookSecrets: string[] | undefined, livemode: boolean): Secrets {
  const faults: Fault[] = [];
  if (!apiKey) faults.push({ path: 'apiKey', message: 'Is required.' });
  if (!webhookSecrets) faults.push({ path: 'webhookSecrets', message: 'Is required.' });
  webhookSecrets?.forEach((secret, index) => {
    if (/^whsec_\S{1,500}$/.test(secret)) return;
    faults.push({ path: `webhookSecrets[${index}]`, message: "Must be the endpoint's signing secret (whsec_…)." });
  });
  if (!apiKey || !webhookSecrets || faults.length > 0) throw invalid(faults);
  if (apiKey.startsWith(livemode ? '_test_' : '_live_', 2)) {
    const message = livemode ? 'A live tenant needs a live key.' : 'A sandbox tenant needs a test key.';
    throw faulty(422, 'STRIPE_MODE_MISMATCH', [{ path: 'apiKey', message }]);
  }
  return { apiKey, webhookSecrets };
}
