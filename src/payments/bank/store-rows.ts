import type { EntityManager } from 'typeorm';
import { newId } from '../../database/ids.js';
import type { LookUp } from '../../database/look-up.js';
import { Statement } from '../../database/statement.js';
import { Writes, type Table } from '../../database/writes.js';
import { answersTo } from '../answers-to.js';
import { compare, type KnownRow, type Row } from './statements/repeats.js';

const ROWS_PER_INSERT = 2000;

const ROWS: Table<Row> = {
  name: 'bank_transactions',
  columns: {
    id: ['uuid', () => newId()],
    fingerprint: ['uuid', (row) => row.fingerprint],
    amount_cents: ['bigint', (row) => row.amountCents],
    entry_cents: ['bigint', (row) => row.entryCents],
    fee_cents: ['bigint', (row) => row.feeCents],
    booked_on: ['date', (row) => row.bookedOn],
    reason: ['text', (row) => (row.mayRepeat ? 'possibleRepeat' : undefined)],
    currency: ['text', (row) => row.currency],
    account: ['text', (row) => row.account],
    format: ['text', (row) => row.format],
    party_name: ['text', (row) => row.partyName],
    party_iban: ['text', (row) => row.partyIban],
    text: ['text', (row) => row.text],
    details: ['jsonb', (row) => JSON.stringify(row.details)],
  },
  onConflict: 'DO NOTHING RETURNING id',
};

const SLOT: LookUp<Row, { known: KnownRow & { id: string } }> = {
  columns: { entry_cents: ['bigint', (row) => row.entryCents], booked_on: ['date', (row) => row.bookedOn] },
  sql: `
    SELECT json_strip_nulls(json_build_object('id', id, 'account', account, 'format', format,
      'fingerprint', replace(fingerprint::text, '-', ''), 'amountCents', amount_cents, 'entryCents', entry_cents,
      'partyName', party_name, 'partyIban', party_iban, 'text', coalesce(text, ''), 'isBooked', status = 'matched')) AS known
    FROM bank_transactions WHERE entry_cents = wanted.entry_cents AND booked_on = wanted.booked_on
      AND uuid_send(tenant_id) = uuid_send(wanted.tenant_id)`,
};

/**
 * Adds what is new in some slots, inside a transaction. Returns the ids of the new rows. A tenant's imports take
 * turns here, without holding up its issuing.
 */
export async function storeRows(manager: EntityManager, tenantId: string, slots: Row[][]) {
  await manager.query(`SELECT pg_advisory_xact_lock(hashtextextended('bank ' || $1::text, 0))`, [tenantId]);
  const knownOf = await answersTo(
    manager,
    tenantId,
    SLOT,
    slots.map(([first]) => first!),
  );
  const results = slots.map((rows) =>
    compare(
      rows,
      knownOf(rows[0]!).map(({ known }) => known),
    ),
  );
  const fresh = results.flatMap((result) => result.fresh);
  const ids: string[] = [];
  for (let from = 0; from < fresh.length; from += ROWS_PER_INSERT) {
    const [statement, writes] = [new Statement(), new Writes()];
    writes.add(ROWS, tenantId, fresh.slice(from, from + ROWS_PER_INSERT));
    const added = await manager.query<{ id: string }[]>(writes.take(statement)[0]!, statement.parameters);
    ids.push(...added.map(({ id }) => id));
  }
  const itemised = results.flatMap((result) => result.itemised.map(({ id }) => id));
  // Matching takes them off the lists, as that needs the ledger lock.
  const sql = `UPDATE bank_transactions SET status = 'new', reason = 'itemised' WHERE id = ANY($1) AND status <> 'matched'`;
  if (itemised.length > 0) await manager.query(sql, [itemised]);
  return ids;
}
