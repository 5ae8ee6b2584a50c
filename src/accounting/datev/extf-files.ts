import type { Database } from '../../database/database.js';
import { fileStem } from '../download.js';
import { pagesOf } from '../selection/pages.js';
import { onPage, type Selection } from '../selection/selection.js';
import type { NamedFile } from '../tables/zip.js';
import { GROSS } from './batch-plan.js';
import type { Books } from './books.js';
import { extfHeader } from './extf-header.js';
import { extfRow, type Booking } from './extf-row.js';
import { encodeExtf } from './extf-text.js';

/** A correction is booked on the debtor of the invoice that it corrects. */
function bookingsOf(database: Database, file: Selection) {
  return pagesOf<Booking>(
    database,
    file,
    (statement, page) => `
      SELECT id, number, issue_date AS "issueDate", due_date AS "dueDate", recipient_name AS "recipientName",
        recipient_vat_id AS "recipientVatId", corrects_number AS "correctsNumber", payment_reference AS "paymentReference",
        CASE WHEN corrects_id IS NULL THEN payment_method
          ELSE (SELECT payment_method FROM invoices WHERE id = i.corrects_id) END AS "paymentMethod",
        currency, exchange_rate AS "exchangeRate", t.*
      FROM invoices i, LATERAL (
        SELECT tax_date AS "taxDate", tax_case AS "taxCase", country, vat_rate_percent AS "vatRatePercent",
          t.net_cents + t.vat_cents AS "grossCents", ${GROSS} AS "grossEurCents"
        FROM invoice_taxes t WHERE tenant_id = i.tenant_id AND position = i.position AND ${GROSS} <> 0
        ORDER BY group_index
      ) t
      WHERE ${onPage(statement, page, 'i')} ORDER BY position`,
  );
}

export function extfFiles(database: Database, files: Selection[], books: Books, sandbox: boolean): NamedFile[] {
  const createdAt = new Date();
  async function* content(file: Selection) {
    yield encodeExtf(extfHeader(books, file, createdAt, sandbox));
    for await (const bookings of bookingsOf(database, file)) {
      yield encodeExtf(bookings.map((booking) => extfRow(booking, books)).join(''));
    }
  }
  return files.map((file, index) => ({
    name: `${fileStem('EXTF_Buchungsstapel', file)}${files.length > 1 ? `_${index + 1}` : ''}.csv`,
    content: content(file),
  }));
}
