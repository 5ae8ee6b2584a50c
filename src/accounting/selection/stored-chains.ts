import type { Database } from '../../database/database.js';
import { isoInstant, type Statement } from '../../database/statement.js';
import type { Payment } from '../../domain/account.js';
import type { StoredText } from '../../books/stored-invoice.js';
import { readAhead, select } from './pages.js';
import { inPositions, type Selection } from './selection.js';

const ROWS_PER_PAGE = 500;
const BYTES_PER_PAGE = 2_000_000;

export type StoredDocument = StoredText & { position: number; number: string };
export type StoredPayment = Payment & { hash: string };

function links<Row extends { position: number }>(
  database: Database,
  stretch: Selection,
  sql: (statement: Statement, rest: Selection) => string,
): AsyncGenerator<Row[]> {
  return readAhead(stretch.afterPosition, stretch.throughPosition, async (afterPosition) => {
    const rows = await select<Row>(database, (statement) => sql(statement, { ...stretch, afterPosition }));
    return { rows, reached: rows.at(-1)?.position ?? stretch.throughPosition };
  });
}

/** Every document in a stretch of positions, whatever its date. Pages are capped by size: a document can be large. */
export function storedDocuments<More = unknown>(database: Database, stretch: Selection, moreColumns = '') {
  return links<StoredDocument & More>(
    database,
    stretch,
    (statement, rest) => `
      SELECT position, number, hash, document ${moreColumns}
      FROM (
        SELECT *, sum(octet_length(document)) OVER (ORDER BY position ROWS UNBOUNDED PRECEDING) AS bytes
        FROM invoices i WHERE ${inPositions(statement, rest, 'i')} ORDER BY position LIMIT ${ROWS_PER_PAGE}
      ) i
      WHERE bytes - octet_length(document) < ${BYTES_PER_PAGE} ORDER BY position`,
  );
}

/** Every payment in a stretch of their chain. */
export function storedPayments<More = unknown>(database: Database, stretch: Selection, moreColumns = '') {
  return links<StoredPayment & More>(
    database,
    stretch,
    (statement, rest) => `
      SELECT position, id, invoice_id AS "invoiceId", amount_cents AS "amountCents", method, paid_on AS "paidOn",
        booked_on AS "bookedOn", reference, provider, reason, carried_over AS "carriedOver", ${isoInstant('created_at')} AS "createdAt",
        hash ${moreColumns}
      FROM payments p WHERE ${inPositions(statement, rest, 'p')} ORDER BY position LIMIT ${ROWS_PER_PAGE}`,
  );
}
