import type { Database } from '../../database/database.js';
import { INVOICE_COLUMNS } from '../../books/rows/invoice-rows.js';
import type { IssuedInvoice } from '../../books/stored-invoice.js';
import { paymentText } from '../../ledger/hash-chain.js';
import type { LedgerHead } from '../../ledger/ledger.js';
import { ALL_TIME } from '../selection/selection.js';
import { storedDocuments, storedPayments, type StoredDocument } from '../selection/stored-chains.js';
import { BEFORE_FIRST, ChainCheck, type Link } from './chain-check.js';
import { ColumnCheck } from './column-check.js';
import { Findings, type Chain, type ChainProblem } from './findings.js';
import { readSums, SALE_COLUMNS, SalesCheck, type SaleColumns } from './sales-check.js';

export interface Verification {
  ok: boolean;
  /** How many were checked. */
  documents: number;
  payments: number;
  head: Omit<LedgerHead, 'version'>;
  problemCount: number;
  /** The first 1,000. */
  problems: ChainProblem[];
}

const invoiceCheck = new ColumnCheck(INVOICE_COLUMNS, ['hash', 'document']);

const DERIVED_COLUMNS = `, ${invoiceCheck.sql('i')} AS columns, ${SALE_COLUMNS}`;

type Derived = SaleColumns & { columns: string };

/** Reports read the typed columns and not the hashed text, so the columns must say the same. */
function checkColumns(row: StoredDocument & Derived, findings: Findings): IssuedInvoice | undefined {
  try {
    const { document, hash, columns } = row;
    const invoice = JSON.parse(document) as IssuedInvoice;
    const names = invoiceCheck.differences(columns, { document, hash, invoice });
    if (names.length === 0) return invoice;
    findings.add('documents', row, 'COLUMN_MISMATCH', `Differs from the hashed document: ${names.join(', ')}.`);
  } catch {
    findings.add('documents', row, 'UNREADABLE', 'The stored text is not a document.');
  }
  return undefined;
}

/** Rows outside the chains. One statement, so that it sees rows and head at the same moment. */
async function findStrayRows(database: Database, tenantId: string, findings: Findings): Promise<void> {
  const outside = (table: string, chain: Chain, head: string) => `
    (SELECT '${table}' AS "table", '${chain}' AS chain, position FROM ${table} WHERE tenant_id = $1
       AND position > (SELECT ${head} FROM ledgers WHERE tenant_id = $1) ORDER BY position LIMIT 1)
    UNION ALL
    (SELECT '${table}', '${chain}', position FROM ${table} WHERE tenant_id = $1 AND position < 1 ORDER BY position LIMIT 1)`;
  const rows = await database.bulkQuery<{ table: string; chain: Chain; position: number }>(
    `${outside('invoices', 'documents', 'position')} UNION ALL ${outside('payments', 'payments', 'payment_position')}`,
    [tenantId],
  );
  for (const row of rows) findings.add(row.chain, row, 'STRAY_ROW', `A row of ${row.table} lies outside the chain.`);
}

/** Checks both of a tenant's chains from their first link to the head as it was when the check began. */
export async function verifyLedger(
  database: Database,
  tenantId: string,
  earlier: Partial<Record<Chain, Link>>,
  isAbandoned: () => boolean,
): Promise<Verification> {
  const stored = await readSums(database, tenantId);
  const { position, hash, paymentPosition, paymentHash } = stored;
  const through = (throughPosition: number) => ({ tenantId, ...ALL_TIME, afterPosition: 0, throughPosition });
  const findings = new Findings();

  const sales = new SalesCheck(database, tenantId, stored, findings);
  const documents = new ChainCheck('documents', findings, BEFORE_FIRST, earlier.documents);
  for await (const rows of storedDocuments<Derived>(database, through(position), DERIVED_COLUMNS)) {
    if (isAbandoned()) break;
    for (const row of rows) {
      documents.add(row, row.document);
      const invoice = checkColumns(row, findings);
      if (invoice) sales.add(invoice, row);
    }
    if (sales.isBehind) await sales.catchUp();
  }
  await sales.catchUp();
  documents.end({ position, hash });

  const payments = new ChainCheck('payments', findings, BEFORE_FIRST, earlier.payments);
  for await (const rows of storedPayments(database, through(paymentPosition))) {
    if (isAbandoned()) break;
    for (const row of rows) payments.add(row, paymentText(row));
  }
  payments.end({ position: paymentPosition, hash: paymentHash });

  await findStrayRows(database, tenantId, findings);
  if (findings.summary().ok && !isAbandoned()) sales.end();
  const head = { position, hash, paymentPosition, paymentHash };
  return { ...findings.summary(), documents: documents.links, payments: payments.links, head };
}
