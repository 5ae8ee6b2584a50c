import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Database } from '../database/database.js';
import { deleteInSteps } from '../database/delete-in-steps.js';
import type { Table } from '../database/writes.js';
import type { Actor } from '../http/caller.js';
import { Chores, HOUR_MS } from '../operations/chores.js';
import type { KeyName } from './key-table.js';

export type AttemptOutcome = 'created' | 'replayed' | 'mismatch' | 'refused';

export interface NewAttempt extends KeyName {
  at: string;
  /** Orders the attempts of one transaction, which share their time. */
  place: number;
  actor: Actor;
  outcome: AttemptOutcome;
  problemCode?: string;
  /** This attempt bound the key, which keeps its correlation id. */
  boundKey: boolean;
}

export const ATTEMPTS: Table<NewAttempt> = {
  name: 'attempts',
  columns: {
    at: ['timestamptz', (attempt) => attempt.at],
    place: ['integer', (attempt) => attempt.place],
    bound_key: ['boolean', (attempt) => attempt.boundKey],
    key: ['text', (attempt) => attempt.key],
    scope: ['text', (attempt) => attempt.scope],
    correlation_id: ['text', ({ actor }) => actor.correlationId],
    api_key_name: ['text', ({ actor }) => actor.name],
    outcome: ['text', (attempt) => attempt.outcome],
    problem_code: ['text', (attempt) => attempt.problemCode],
  },
};

export interface Attempt {
  at: Date;
  scope: string;
  correlationId: string;
  apiKeyName: string;
  outcome: AttemptOutcome;
  problemCode?: string;
}

export interface KeyHistory {
  key: string;
  /** `invoice`, or the route and the invoice that the key was used on. */
  scope?: string;
  invoiceId?: string;
  number?: string;
  operationId?: string;
  /** The latest thousand of the last 90 days, oldest first. */
  attempts: Attempt[];
}

const KEPT_DAYS = 90;
const SHOWN_ATTEMPTS = 1000;

@Injectable()
export class AttemptLog implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(HOUR_MS, 'delete old attempts', () =>
      deleteInSteps(this.database.manager, 'attempts', `at < now() - interval '${KEPT_DAYS} days'`),
    );
  }

  /** A key can be used in several scopes. Its outcome is that of issuing, if there is one. */
  async historiesOf(tenantId: string, keys: string[]): Promise<KeyHistory[]> {
    const rows = await this.database.query<{ history: KeyHistory }>(
      `SELECT json_strip_nulls(json_build_object('key', wanted.key, 'scope', known.scope, 'invoiceId', invoice_id,
         'number', (SELECT number FROM invoices WHERE id = invoice_id), 'operationId', operation_id,
         'attempts', (
           SELECT coalesce(json_agg(json_build_object('at', at, 'scope', scope, 'correlationId', correlation_id,
             'apiKeyName', api_key_name, 'outcome', outcome, 'problemCode', problem_code) ORDER BY at, place), '[]')
           FROM (
             SELECT * FROM attempts WHERE tenant_id = $1 AND key = wanted.key AND NOT bound_key
             UNION ALL
             SELECT first.* FROM idempotency_keys AS bound, LATERAL (
               SELECT * FROM attempts WHERE (correlation_id, tenant_id) = (bound.correlation_id, $1)
                 AND (key, scope) = (bound.key, bound.scope) AND bound_key OFFSET 0) AS first
             WHERE bound.tenant_id = $1 AND bound.key = wanted.key
             ORDER BY at DESC, place DESC LIMIT $3) AS latest))) AS history
       FROM unnest($2::text[]) WITH ORDINALITY AS wanted (key, place) LEFT JOIN LATERAL (
         SELECT scope, invoice_id, operation_id FROM idempotency_keys WHERE tenant_id = $1 AND key = wanted.key
         ORDER BY scope <> 'invoice', scope LIMIT 1) AS known ON true
       ORDER BY place`,
      [tenantId, keys, SHOWN_ATTEMPTS],
    );
    return rows.map(({ history }) => ({
      ...history,
      attempts: history.attempts.map((attempt) => ({ ...attempt, at: new Date(attempt.at) })),
    }));
  }

  async keysOfCorrelation(tenantId: string, correlationId: string, after: string, limit: number): Promise<string[]> {
    const rows = await this.database.query<{ key: string }>(
      `SELECT DISTINCT key FROM attempts WHERE tenant_id = $1 AND correlation_id = $2 AND key > $3 ORDER BY key LIMIT $4`,
      [tenantId, correlationId, after, limit],
    );
    return rows.map(({ key }) => key);
  }
}
