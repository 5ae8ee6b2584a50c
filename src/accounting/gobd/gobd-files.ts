import type { Database } from '../../database/database.js';
import { isoInstant } from '../../database/statement.js';
import type { Period } from '../../domain/calendar.js';
import type { Seller } from '../../domain/party.js';
import { paymentText } from '../../ledger/hash-chain.js';
import type { Scope } from '../selection/scope.js';
import { narrowDocuments, narrowPayments, readAhead } from '../selection/pages.js';
import { ALL_TIME, type Selection } from '../selection/selection.js';
import { storedDocuments, storedPayments } from '../selection/stored-chains.js';
import { toCsv } from '../tables/csv.js';
import { mapPages, type Pages } from '../tables/table.js';
import type { NamedFile } from '../tables/zip.js';
import { BEFORE_FIRST, type Link } from '../verify/chain-check.js';
import { CHAIN_FILES, chainLine, EXPORT_FORMAT, invoiceOf, isListed, MANIFEST_FILE } from './chain-files.js';
import type { Manifest, Stretch } from './chain-files.js';
import { AUDIT_TABLE, DOCUMENT_TABLES, PAYMENT_TABLE, type Cells, type GobdTable } from './gobd-tables.js';
import { indexXml } from './index-xml.js';

const AUDIT_ENTRIES_PER_PAGE = 200;
const OF_INVOICE = `, (SELECT number FROM invoices WHERE id = p.invoice_id),
  (SELECT currency FROM invoices WHERE id = p.invoice_id)`;

async function stretchOf(database: Database, table: string, selection: Selection): Promise<Stretch> {
  const { tenantId, afterPosition, throughPosition } = selection;
  const links = await database.bulkQuery<Link>(
    `SELECT position, hash FROM ${table} WHERE tenant_id = $1 AND position IN ($2, $3)`,
    [tenantId, afterPosition, throughPosition],
  );
  const at = (position: number) => links.find((link) => link.position === position) ?? { ...BEFORE_FIRST, position };
  return { before: at(afterPosition), last: at(throughPosition) };
}

function auditLog(database: Database, tenantId: string, version: number): Pages<Cells> {
  return readAhead(-1, version, async (after) => {
    const reached = Math.min(after + AUDIT_ENTRIES_PER_PAGE, version);
    const rows = await database.bulkQuery<Cells>(
      `SELECT version, ${isoInstant('at')} AS at, actor, action, details::text FROM audit_log
       WHERE tenant_id = $1 AND version > $2 AND version <= $3 ORDER BY version`,
      [tenantId, after, reached],
    );
    return { rows, reached };
  });
}

/** For an end that the request left open, the first or last day on which the tenant has anything. */
async function validity(database: Database, { tenantId, from, to }: Selection): Promise<Period> {
  if (from !== ALL_TIME.from && to !== ALL_TIME.to) return { from, to };
  const [used] = (await database.bulkQuery<Period>(
    `SELECT coalesce(min(day), current_date) AS "from", coalesce(max(day), current_date) AS "to" FROM (
       SELECT issue_date AS day FROM invoice_taxes WHERE tenant_id = $1
       UNION ALL SELECT booked_on FROM payments WHERE tenant_id = $1) days`,
    [tenantId],
  )) as [Period];
  return { from: from === ALL_TIME.from ? used.from : from, to: to === ALL_TIME.to ? used.to : to };
}

function tableFile<Source>(table: GobdTable<Source>, sources: Pages<Source>): NamedFile {
  return { name: table.file, content: toCsv(table.columns, mapPages(sources, table.rowsOf)) };
}

async function* linesOf<Row>(pages: Pages<Row>, line: (row: Row) => string): AsyncGenerator<string> {
  for await (const rows of pages) yield rows.map(line).join('');
}

/** The files of the handover to a tax auditor (Z3). */
export async function* gobdFiles(
  { database, selection, head, version }: Scope,
  seller: Seller,
  sandbox: boolean,
): AsyncGenerator<NamedFile> {
  const documents = await narrowDocuments(database, selection);
  const payments = await narrowPayments(database, selection, head.paymentPosition);
  const manifest: Manifest = {
    format: EXPORT_FORMAT,
    createdAt: new Date().toISOString(),
    ...(await validity(database, selection)),
    documents: await stretchOf(database, 'invoices', documents),
    payments: await stretchOf(database, 'payments', payments),
    head,
  };
  const readPayments = () => storedPayments<{ number: string; currency: string }>(database, payments, OF_INVOICE);

  yield { name: 'index.xml', content: [indexXml(seller, manifest, sandbox)] };
  for (const table of DOCUMENT_TABLES) {
    const invoices = mapPages(storedDocuments(database, documents), ({ document, hash }) => {
      const invoice = invoiceOf(document, hash);
      return isListed(manifest, invoice) ? [invoice] : [];
    });
    yield tableFile(table, invoices);
  }
  const listedPayments = mapPages(readPayments(), (payment) => (isListed(manifest, payment) ? [payment] : []));
  yield tableFile(PAYMENT_TABLE, listedPayments);
  yield tableFile(AUDIT_TABLE, auditLog(database, selection.tenantId, version));

  yield { name: MANIFEST_FILE, content: [JSON.stringify(manifest, undefined, 2)] };
  yield {
    name: CHAIN_FILES.documents,
    content: linesOf(storedDocuments(database, documents), (row) => chainLine(row, row.document)),
  };
  yield {
    name: CHAIN_FILES.payments,
    content: linesOf(readPayments(), (row) => chainLine(row, paymentText(row), row.number, row.currency)),
  };
}
