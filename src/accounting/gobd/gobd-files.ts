import type { Database } from '../../database/database.js';
import type { Day, Period } from '../../domain/calendar.js';
import type { Seller } from '../../domain/party.js';
import { earlier, later } from '../../domain/tax/counting/periods.js';
import { paymentText } from '../../ledger/hash-chain.js';
import type { Scope } from '../selection/scope.js';
import { DOCUMENTS, PAYMENTS, runsOf, selectDays, type SelectedDay } from '../selection/days.js';
import { ALL_TIME, alongside, type Selection } from '../selection/selection.js';
import { storedDocuments, storedPayments } from '../selection/stored-chains.js';
import { toCsv } from '../tables/csv.js';
import { mapPages, type Pages } from '../tables/table.js';
import type { NamedFile } from '../tables/zip.js';
import { BEFORE_FIRST, type Link } from '../verify/chain-check.js';
import { CHAIN_FILES, chainLine, EXPORT_FORMAT, invoiceOf, isListed, MANIFEST_FILE } from './chain-files.js';
import type { Manifest, Stretch } from './chain-files.js';
import { DOCUMENT_TABLES, PAYMENT_TABLE, type GobdTable } from './gobd-tables.js';
import { indexXml } from './index-xml.js';
import { RECORD_TABLES } from './record-tables.js';

const OF_INVOICE = `, (SELECT number FROM invoices WHERE id = p.invoice_id),
  (SELECT currency FROM invoices WHERE id = p.invoice_id)`;

async function stretchOf(database: Database, table: string, selection: Selection): Promise<Stretch> {
  const { tenantId, afterPosition, throughPosition } = selection;
  const links = await database.bulkQuery<Link>(
    `SELECT link.* FROM unnest($2::bigint[]) wanted,
       LATERAL (SELECT position, hash FROM ${table} WHERE tenant_id = $1 AND position = wanted LIMIT 1) link`,
    [tenantId, [afterPosition, throughPosition]],
  );
  const at = (position: number) => links.find((link) => link.position === position) ?? { ...BEFORE_FIRST, position };
  return { before: at(afterPosition), last: at(throughPosition) };
}

/** A selection with its positions drawn in to the first and the last of its rows. */
function narrowed(selection: Selection, days: SelectedDay[]): Selection {
  const runs = runsOf(days);
  const afterPosition = runs[0] ? runs[0][0] - 1 : selection.throughPosition;
  return { ...selection, afterPosition, throughPosition: runs.at(-1)?.[1] ?? afterPosition };
}

/** For an end that the request left open, the first or last day on which the tenant has anything. */
function validity({ from, to }: Selection, days: SelectedDay[], today: Day): Period {
  const used = days.map(({ day }) => day).sort();
  return {
    from: from === ALL_TIME.from ? (used[0] ?? earlier(to, today)) : from,
    to: to === ALL_TIME.to ? (used.at(-1) ?? later(from, today)) : to,
  };
}

function tableFile<Source>(table: GobdTable<Source>, sources: Pages<Source>): NamedFile {
  return { name: table.file, content: toCsv(table.columns, mapPages(sources, table.rowsOf)) };
}

async function* linesOf<Row>(pages: Pages<Row>, line: (row: Row) => string): AsyncGenerator<string> {
  for await (const rows of pages) yield rows.map(line).join('');
}

/** The files of the handover to a tax auditor (Z3). */
export async function* gobdFiles(scope: Scope, seller: Seller, sandbox: boolean): AsyncGenerator<NamedFile> {
  const { database, selection, head } = scope;
  const allPayments = alongside(selection, head.paymentPosition);
  const documentDays = await selectDays(database, DOCUMENTS, selection);
  const paymentDays = await selectDays(database, PAYMENTS, allPayments);
  const [documents, payments] = [narrowed(selection, documentDays), narrowed(allPayments, paymentDays)];
  const createdAt = new Date().toISOString();
  const manifest: Manifest = {
    format: EXPORT_FORMAT,
    createdAt,
    ...validity(selection, [...documentDays, ...paymentDays], createdAt.slice(0, 10)),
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
  for (const table of RECORD_TABLES) yield { name: table.file, content: toCsv(table.columns, table.pages(scope)) };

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
