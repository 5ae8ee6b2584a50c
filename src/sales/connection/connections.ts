import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { LRUCache } from 'lru-cache';
import { Repository } from 'typeorm';
import { SecretBox } from '../../config/secret-box.js';
import { dayIn } from '../../domain/calendar.js';
import type { Caller } from '../../http/caller.js';
import { Problem } from '../../http/problem.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import type { Terms } from '../booking/booking.js';
import { codeOf, type Connection, type SaleSource, type SourceSpec } from '../source.js';
import { checkedVat, type ConnectionDto } from './connection.dto.js';
import { StoredConnection } from './connection.entity.js';

/** How long another instance may go on accepting a webhook secret that was removed. */
const RECENT_MS = 2000;

/** The sources that there are, and each tenant's settings and secrets for them. */
@Injectable()
export class Connections {
  readonly sources = new Map<string, SaleSource>();
  private readonly recent = new LRUCache<string, Connection>({ max: 10_000, ttl: RECENT_MS });

  constructor(
    @InjectRepository(StoredConnection) private readonly stored: Repository<StoredConnection>,
    private readonly secrets: SecretBox,
    private readonly tenants: TenantsService,
  ) {}

  /** Each source adds itself, when it is constructed. */
  add(source: SaleSource): void {
    this.sources.set(source.spec.name, source);
  }

  sourceOf({ name }: SourceSpec): SaleSource {
    return this.sources.get(name)!;
  }

  /** As it was a moment ago, if it was read then. */
  peek(tenantId: string, source: string): Connection | undefined {
    return this.recent.get(`${tenantId} ${source}`);
  }

  async find(tenantId: string, source: string): Promise<Connection | undefined> {
    const stored = await this.stored.findOneBy({ tenantId, source });
    const connection = stored ? this.open(stored) : undefined;
    this.recent.set(`${tenantId} ${source}`, connection);
    return connection;
  }

  /** Without its secrets. */
  async row(tenantId: string, spec: SourceSpec): Promise<StoredConnection> {
    return (await this.stored.findOneBy({ tenantId, source: spec.name })) ?? notConnected(spec);
  }

  async forWork(tenantId: string, source: SourceSpec): Promise<{ connection: Connection; terms: Terms }> {
    const all = await this.stored.findBy({ tenantId });
    const connection = this.open(all.find((it) => it.source === source.name) ?? notConnected(source));
    const shops = all.flatMap(({ source: name, settings: { url } }) => (url ? { source: name, url } : []));
    return { connection, terms: { source, settings: connection.settings, shops } };
  }

  async put(caller: Caller, spec: SourceSpec, given: ConnectionDto): Promise<Connection> {
    const { tenantId } = caller;
    const [adapter, source] = [this.sourceOf(spec), spec.name];
    const { mode, settings: tenantSettings } = await this.tenants.get(tenantId);
    const livemode = mode === 'live';
    const old = await this.stored.findOneBy({ tenantId, source });
    // The old secrets are opened only if some are left out, so that they can be replaced after SECRETS_KEY was lost.
    const before = old ? { settings: old.settings, secrets: () => this.open(old).secrets } : undefined;
    const setUp = adapter.setUp(given, { livemode, before });
    const startsOn = given.startsOn ?? old?.settings.startsOn ?? dayIn(tenantSettings.timeZone, Date.now());
    const settings = { ...setUp.settings, startsOn, defaultVat: checkedVat(given.defaultVat) };
    const connection = { tenantId, source, livemode, settings, secrets: setUp.secrets };
    connection.secrets = (await adapter.check?.(connection)) ?? connection.secrets;

    await this.tenants.change(tenantId, caller, async ({ manager, audit }) => {
      const sealedSecrets = this.secrets.seal(tenantId, JSON.stringify(connection.secrets));
      const row = { tenantId, source, livemode, sealedSecrets, settings };
      await manager.upsert(StoredConnection, row, ['tenantId', 'source']);
      const names = Object.entries(setUp.secrets).filter(([, value]) => typeof value !== 'boolean');
      const entered = names.map(([name]) => [`${name}Entered`, Boolean(Reflect.get(given, name))]);
      audit(`${source}.changed`, { before: old?.settings, after: settings, ...Object.fromEntries(entered) });
    });
    this.recent.delete(`${tenantId} ${source}`);
    return connection;
  }

  private open({ tenantId, source, livemode, settings, sealedSecrets }: StoredConnection): Connection {
    const secrets = JSON.parse(this.secrets.open(tenantId, sealedSecrets)) as object;
    return { tenantId, source, livemode, settings, secrets };
  }
}

function notConnected({ name, title }: SourceSpec): never {
  throw new Problem(404, codeOf(name, 'NOT_CONNECTED'), `Connect ${title} first, with PUT /v1/${name}.`);
}
