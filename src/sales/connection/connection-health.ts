import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { Attention } from '../../attention/attention.js';
import { log } from '../../config/log.js';
import type { Day } from '../../domain/calendar.js';
import type { Supply } from '../../domain/invoice.js';
import { Problem, type ProblemBody } from '../../http/problem.js';
import { PublicUrl } from '../../http/public-url.js';
import type { IssueWhen } from '../mapping/shop-orders.js';
import type { Vat } from '../mapping/vat.js';
import { codeOf, type Connection, type SourceSpec, type WebhookState } from '../source.js';
import { saleKindOf, syncKindOf } from '../work/work.js';
import { StoredConnection } from './connection.entity.js';
import { Connections } from './connections.js';

export interface ConnectionAnswer {
  startsOn: Day;
  defaultVat?: Vat;
  supplies?: Supply;
  /** Where the source is to post its events. */
  webhookPath: string;
  webhookUrl: string;
  /** The regular sync has seen all up to this instant. */
  syncedUntil?: Date;
  /** What last kept work from reaching the source, while any such work is left. */
  problem?: ProblemBody;
}

export interface ShopAnswer extends ConnectionAnswer {
  url: string;
  issueWhen: IssueWhen;
  /** As the shop showed it on connecting, or at the last sync. Without one, orders come with the sync. */
  webhook?: WebhookState;
}

const STUCK = `tenant_id = $1 AND status IN ('queued', 'failed') AND kind = ANY($2) AND problem IS NOT NULL`;
const REFUSED = 'sourceRefused';
const WEBHOOK_OFF = 'webhookOff';

/** Whether a connection works. What only a person can mend goes on the attention list. */
@Injectable()
export class ConnectionHealth {
  constructor(
    @InjectRepository(StoredConnection) private readonly stored: Repository<StoredConnection>,
    private readonly connections: Connections,
    private readonly attention: Attention,
    private readonly publicUrl: PublicUrl,
  ) {}

  async describe(tenantId: string, spec: SourceSpec): Promise<ConnectionAnswer> {
    const { settings, webhook, syncedUntil } = await this.connections.row(tenantId, spec);
    const [stuck] = await this.stored.manager.query<{ problem: ProblemBody }[]>(
      `SELECT problem FROM operations WHERE ${STUCK} ORDER BY id::text DESC LIMIT 1`,
      [tenantId, kindsOf(spec)],
    );
    const { suppliesByDefault: _, ...shown } = settings;
    const webhookPath = webhookPathOf(tenantId, spec);
    const state = { syncedUntil: syncedUntil ?? undefined, problem: stuck?.problem, ...(webhook && { webhook }) };
    return { ...shown, webhookPath, webhookUrl: this.publicUrl.of(webhookPath), ...state };
  }

  /** After new credentials. What failed on the old ones need not sit out its pause. */
  async resume(connection: Connection, spec: SourceSpec): Promise<void> {
    await this.stored.manager.query(
      `UPDATE operations SET status = 'queued', attempts = 0, run_at = now(), finished_at = NULL, problem = NULL
       WHERE id = ANY(ARRAY(SELECT id FROM operations WHERE ${STUCK} FOR UPDATE SKIP LOCKED))`,
      [connection.tenantId, kindsOf(spec)],
    );
    await this.noteAccepted(connection);
    await this.checkWebhook(connection, spec);
  }

  /** Runs calls to the source, and notes it if the credentials are refused. */
  async asking<Result>({ tenantId, source }: Connection, calls: () => Promise<Result>): Promise<Result> {
    try {
      return await calls();
    } catch (error) {
      if (error instanceof Problem && error.code === codeOf(source, 'KEY_REFUSED')) {
        const detail = `No sales arrive until the connection has new credentials. ${error.message}`;
        await this.attention.raise(tenantId, [
          { kind: REFUSED, key: source, detail, subject: { source, code: error.code } },
        ]);
      }
      throw error;
    }
  }

  noteAccepted({ tenantId, source }: Connection): Promise<void> {
    return this.attention.settle(tenantId, REFUSED, [source]);
  }

  /** A seller may do without a webhook. One that worked and is gone counts as switched off. */
  async checkWebhook(connection: Connection, spec: SourceSpec): Promise<void> {
    const { tenantId, source } = connection;
    const webhookUrl = this.publicUrl.of(webhookPathOf(tenantId, spec));
    const asked = this.connections.sourceOf(spec).webhookState?.(connection, webhookUrl);
    const state = await asked?.catch((err: unknown) =>
      log.warn({ err, tenantId, source }, 'Could not check a webhook'),
    );
    if (!state) return;
    const { webhook: before } = await this.connections.row(tenantId, spec);
    const webhook = state === 'missing' && (before === 'active' || before === 'off') ? 'off' : state;
    if (webhook !== before) await this.stored.update({ tenantId, source }, { webhook });
    if (webhook !== 'off') return this.attention.settle(tenantId, WEBHOOK_OFF, [source]);
    const detail =
      `${spec.title} has switched off or removed its webhook to ${webhookUrl}. ` +
      `Until it is on again, orders come with the sync, every ${spec.syncMinutes} minutes.`;
    await this.attention.raise(tenantId, [{ kind: WEBHOOK_OFF, key: source, detail, subject: { source, webhookUrl } }]);
  }
}

const kindsOf = ({ name }: SourceSpec) => [saleKindOf(name), syncKindOf(name)];
const webhookPathOf = (tenantId: string, { name }: SourceSpec) => `/v1/${name}/webhook/${tenantId}`;
