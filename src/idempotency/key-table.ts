import type { EntityManager } from 'typeorm';
import type { LookUp } from '../database/look-up.js';
import type { Columns } from '../database/statement.js';
import type { Table } from '../database/writes.js';

export interface KeyName {
  /** `invoice` for issuing; `route:invoiceId` for a route on one invoice. */
  scope: string;
  key: string;
}

/** What a key stands for. It is bound for ever once it has an `invoiceId`. Until then an operation has only reserved it. */
export interface Binding {
  invoiceId?: string;
  operationId?: string;
  firstStatus: number;
  /** The answer as JSON, unless it is the document `invoiceId`. */
  answer?: string;
}

export interface KeyRow extends KeyName, Binding {
  correlationId?: string;
  /** The cleaned request as JSON, `packed`. An alias has none. */
  request?: string;
}

const NAME_COLUMNS: Columns<KeyName> = { key: ['text', ({ key }) => key], scope: ['text', ({ scope }) => scope] };

export const KEYS: Table<KeyRow> = {
  name: 'idempotency_keys',
  columns: {
    ...NAME_COLUMNS,
    invoice_id: ['uuid', (row) => row.invoiceId],
    operation_id: ['uuid', (row) => row.operationId],
    first_status: ['smallint', (row) => row.firstStatus],
    correlation_id: ['text', (row) => row.correlationId],
    request: ['text', (row) => row.request],
    answer: ['text', (row) => row.answer],
  },
};

/** A key comes with the text of the document that it answers with. */
export type FoundKey = KeyRow & { document?: string; hash?: string };

export const KEY_LOOK_UP: LookUp<KeyName, FoundKey> = {
  columns: NAME_COLUMNS,
  sql: `
    SELECT scope, key, invoice_id AS "invoiceId", operation_id AS "operationId", first_status AS "firstStatus",
      correlation_id AS "correlationId", request, answer, text.*
    FROM idempotency_keys LEFT JOIN LATERAL (
      SELECT document, hash FROM invoices WHERE id = invoice_id AND answer IS NULL LIMIT 1) AS text ON true
    WHERE (tenant_id, key, scope) = (wanted.tenant_id, wanted.key, wanted.scope)`,
};

/** A key holds no line break, so this names it unambiguously. Most are an invoice's, and need no new text. */
export const nameOf = ({ scope, key }: KeyName) => (scope === 'invoice' ? key : `${scope}\n${key}`);

/** Frees the keys that operations have reserved. */
export async function dropReservations(manager: EntityManager, operationIds: string[]): Promise<void> {
  const sql = 'DELETE FROM idempotency_keys WHERE operation_id = ANY($1) AND invoice_id IS NULL';
  await manager.query(sql, [operationIds]);
}
