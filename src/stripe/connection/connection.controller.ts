import { Controller, Get, Put } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { ACCOUNTANTS, ADMINS, Endpoint } from '../../http/endpoint.js';
import { BodyInput } from '../../http/input/input.js';
import type { ProblemBody } from '../../http/problem.js';
import { SALE_WORK, SYNC_WORK } from '../work/work.js';
import { ConnectionDto } from './connection.dto.js';
import type { StripeSettings } from './connection.entity.js';
import { Connections } from './connections.js';

export interface StripeAnswer extends StripeSettings {
  /** Where Stripe is to post its events. */
  webhookPath: string;
  /** What last kept work from reaching Stripe, while any such work is left. */
  problem?: ProblemBody;
}

const STUCK = `tenant_id = $1 AND kind = ANY($2) AND status IN ('queued', 'failed') AND problem IS NOT NULL`;

@Controller('v1/stripe')
export class ConnectionController {
  constructor(
    private readonly database: Database,
    private readonly connections: Connections,
  ) {}

  @Get()
  @Endpoint({
    summary: 'Read the Stripe settings, without the secrets',
    access: ACCOUNTANTS,
    answer: 'StripeAnswer',
    problems: { 404: ['STRIPE_NOT_CONNECTED'] },
  })
  async get(@CurrentCaller() { tenantId }: Caller): Promise<StripeAnswer> {
    const { settings } = await this.connections.get(tenantId);
    const [stuck] = await this.database.query<{ problem: ProblemBody }>(
      `SELECT problem FROM operations WHERE ${STUCK} ORDER BY id DESC LIMIT 1`,
      [tenantId, [SALE_WORK, SYNC_WORK]],
    );
    return { ...settings, webhookPath: `/v1/stripe/webhook/${tenantId}`, problem: stuck?.problem };
  }

  @Put()
  @Endpoint({
    summary: 'Connect Stripe, or change its settings',
    access: ADMINS,
    body: ConnectionDto,
    answer: 'StripeAnswer',
    problems: { 422: ['STRIPE_MODE_MISMATCH', 'RULE_VIOLATION'] },
  })
  async put(@CurrentCaller() caller: Caller, @BodyInput() body: ConnectionDto): Promise<StripeAnswer> {
    await this.connections.put(caller, body);
    // What failed on the old key need not sit out its pause.
    await this.database.query(
      `UPDATE operations SET status = 'queued', attempts = 0, run_at = now(), finished_at = NULL, problem = NULL
       WHERE id = ANY(ARRAY(SELECT id FROM operations WHERE ${STUCK} FOR UPDATE SKIP LOCKED))`,
      [caller.tenantId, [SALE_WORK, SYNC_WORK]],
    );
    return this.get(caller);
  }
}
