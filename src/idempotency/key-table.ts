import type { EntityManager } from 'typeorm';
import type { Columns, Statement } from '../database/statement.js';

export interface KeyName {
  /** `invoice` for issuing; `route:invoiceId` for a route on one invoice. */
  scope: string;
  key: string;
}

/** A key is bound for ever once it has an `invoiceId`. Until then an operation has only reserved it. */
export interface KeyRow extends KeyName {
  invoiceId?: string;
  operationId?: string;
  firstStatus: number;
  correlationId?: string;
  /** The cleaned request as JSON. An alias has none. */
  request?: string;
  /** The answer as JSON, unless it is the document `invoiceId`. */
  answer?: string;
}

const NAME_COLUMNS: Columns<KeyName> = { key: ['text', ({ key }) => key], scope: ['text', ({ scope }) => scope] };

const COLUMNS: Columns<KeyRow> = {
  ...NAME_COLUMNS,
  invoice_id: ['uuid', (row) => row.invoiceId],
  operation_id: ['uuid', (row) => row.operationId],
  first_status: ['smallint', (row) => row.firstStatus],
  correlation_id: ['text', (row) => row.correlationId],
  request: ['text', (row) => row.request],
  answer: ['text', (row) => row.answer],
};

/** A scope holds no space, so this names a key unambiguously. */
export const nameOf = ({ scope, key }: KeyName) => `${scope} ${key}`;

/** Frees the keys that operations have reserved. */
export async function dropReservations(manager: EntityManager, operationIds: string[]): Promise<void> {
  const sql = 'DELETE FROM idempotency_keys WHERE operation_id = ANY($1) AND invoice_id IS NULL';
  await manager.query(sql, [operationIds]);
}

/** The keys that one transaction under the ledger lock has looked up or added. */
export class KeyTable {
  private readonly rows = new Map<string, KeyRow | null>();
  private added: KeyRow[] = [];

  constructor(private readonly tenantId: string) {}

  /** A query whose rows go to `load`. The LIMIT keeps it on the index, however stale the statistics are. */
  query(statement: Statement, names: KeyName[]): string {
    const unseen = names.filter((name) => !this.rows.has(nameOf(name)));
    for (const name of unseen) this.rows.set(nameOf(name), null);
    return `
      SELECT found.* FROM (${statement.select(NAME_COLUMNS, unseen)}) AS wanted, LATERAL (
        SELECT scope, key, invoice_id AS "invoiceId", operation_id AS "operationId", first_status AS "firstStatus",
          correlation_id AS "correlationId", request, answer
        FROM idempotency_keys WHERE tenant_id = ${statement.value(this.tenantId, 'uuid')}
          AND key = wanted.key AND scope = wanted.scope LIMIT 1) AS found`;
  }

  load(rows: KeyRow[]): void {
    for (const row of rows) this.rows.set(nameOf(row), row);
  }

  /** Throws for a key that was never looked up: taking it for new could issue an invoice twice. */
  get(name: KeyName): KeyRow | undefined {
    const row = this.rows.get(nameOf(name));
    if (row === undefined) throw new Error('A key was used before it was looked up.');
    return row ?? undefined;
  }

  add(row: KeyRow): void {
    this.rows.set(nameOf(row), row);
    this.added.push(row);
  }

  write(statement: Statement): string | undefined {
    const rows = this.added;
    this.added = [];
    return statement.insert('idempotency_keys', this.tenantId, COLUMNS, rows);
  }
}
