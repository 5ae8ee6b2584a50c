import type { EntityManager } from 'typeorm';
import type { StoredAccount } from '../../books/accounts.js';
import type { Book } from '../../books/book.js';
import type { Columns } from '../../database/statement.js';
import type { Table } from '../../database/writes.js';
import { Reading } from '../../http/input/reading.js';
import { text } from '../../http/input/text-forms.js';
import type { SaleObject } from '../observed-sale.js';
import type { SaleRecord } from './sale-record.entity.js';

const COLUMNS: Columns<SaleRecord> = {
  id: ['uuid', (it) => it.id],
  source: ['text', (it) => it.source],
  key: ['text', (it) => it.key],
  order_number: ['text', (it) => it.orderNumber],
  status: ['text', (it) => it.status],
  findings: ['jsonb', (it) => JSON.stringify(it.findings)],
  decisions: ['jsonb', (it) => JSON.stringify(it.decisions)],
  memo: ['jsonb', (it) => JSON.stringify(it.memo)],
  awaited: ['jsonb', (it) => it.awaited && JSON.stringify(it.awaited)],
  is_watched: ['boolean', (it) => it.isWatched],
  sold_on: ['date', (it) => it.soldOn],
  currency: ['text', (it) => it.currency],
  total_cents: ['bigint', (it) => it.totalCents],
  reversed_cents: ['bigint', (it) => it.reversedCents],
  recipient_name: ['text', (it) => it.recipientName],
  invoice_id: ['uuid', (it) => it.invoiceId],
  created_at: ['timestamptz', (it) => it.createdAt.toISOString()],
  observed_at: ['timestamptz', (it) => it.observedAt.toISOString()],
};

const updateOf = (names: string[]) => `DO UPDATE SET ${names.map((it) => `${it} = excluded.${it}`).join(', ')}`;

export const SALES: Table<SaleRecord> = {
  name: 'sales',
  columns: COLUMNS,
  onConflict: `(id) ${updateOf(Object.keys(COLUMNS).slice(2))}`,
};

const OBJECTS: Table<SaleObject & { sale: SaleRecord }> = {
  name: 'sale_objects',
  columns: {
    object_id: ['text', (it) => it.id],
    source: ['text', (it) => it.sale.source],
    sale_id: ['uuid', (it) => it.sale.id],
    state: ['text', (it) => it.state],
    is_final: ['boolean', (it) => it.isFinal ?? false],
  },
  onConflict: `(object_id, tenant_id, source) ${updateOf(['sale_id', 'state', 'is_final'])}`,
};

/** A row of `sales` as a `SaleRecord`. */
const RECORD = ['tenant_id', ...Object.keys(COLUMNS)]
  .map((name) => `${name} AS "${name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())}"`)
  .join(', ');

export interface KnownSale {
  /** Oldest first. There are several when objects that were seen apart turn out to be one sale. */
  records: SaleRecord[];
  objectIds: string[];
  /** The same sale, as other sources know it. */
  related: SaleRecord[];
}

interface Names {
  objects: Pick<SaleObject, 'id'>[];
  links: string[];
}

type Owner = Pick<SaleRecord, 'tenantId' | 'source'>;
type Found = SaleRecord & { wanted: string; objectIds: string[] };

async function find(manager: EntityManager, { tenantId, source }: Owner, sales: Names[]): Promise<KnownSale[]> {
  const idsOf = ({ objects }: Names) => objects.map(({ id }) => id);
  const rows = await manager.query<Found[]>(
    `SELECT wanted, sale.*, ARRAY(SELECT object_id FROM sale_objects WHERE sale_id = sale.id) AS "objectIds"
     FROM unnest($2::text[]) AS wanted,
       LATERAL (SELECT sale_id FROM sale_objects WHERE object_id = wanted AND tenant_id = $1 OFFSET 0) AS named,
       LATERAL (SELECT ${RECORD} FROM sales WHERE id = named.sale_id LIMIT 1) AS sale`,
    [tenantId, [...new Set(sales.flatMap((sale) => [...idsOf(sale), ...sale.links]))]],
  );
  const byName = Map.groupBy(rows, ({ wanted }) => wanted);
  const named = (ids: string[]) => {
    const distinct = new Map(ids.flatMap((id) => byName.get(id) ?? []).map((row) => [row.id, row]));
    return [...distinct.values()].sort((one, other) => (one.id < other.id ? -1 : 1));
  };
  return sales.map((sale) => {
    const records = named(idsOf(sale)).filter((row) => row.source === source);
    const related = named([...idsOf(sale), ...sale.links]).filter((row) => row.source !== source);
    return { records, related, objectIds: records.flatMap(({ objectIds }) => objectIds) };
  });
}

export async function findKnownSales(book: Book, source: string, sales: Names[]): Promise<KnownSale[]> {
  await book.flush();
  return find(book.manager, { tenantId: book.tenant.id, source }, sales);
}

export async function findSale(manager: EntityManager, owner: Owner, objectId: string): Promise<KnownSale> {
  return (await find(manager, owner, [{ objects: [{ id: objectId }], links: [] }]))[0]!;
}

export function salesOfInvoices({ manager }: Book, accounts: StoredAccount[]): Promise<SaleRecord[]> {
  const ids = accounts.map(({ invoice }) => invoice.id);
  return manager.query(`SELECT ${RECORD} FROM sales WHERE invoice_id = ANY($1)`, [ids]);
}

/** Saves a sale with its objects, and folds the other records of the same sale into it. */
export async function saveSale(book: Book, sale: SaleRecord, objects: SaleObject[], known: KnownSale): Promise<void> {
  const folded = known.records.map(({ id }) => id).filter((id) => id !== sale.id);
  if (folded.length > 0) {
    await book.manager.query('UPDATE sale_objects SET sale_id = $1 WHERE sale_id = ANY($2)', [sale.id, folded]);
    await book.manager.query('DELETE FROM sales WHERE id = ANY($1)', [folded]);
  }
  book.insert(SALES, [sale]);
  book.insert(
    OBJECTS,
    objects.map((object) => ({ ...object, sale })),
  );
}

/** A source's text may hold what PostgreSQL cannot store. */
export const storable = (given?: string) => text.read(given?.toWellFormed() ?? '', new Reading('UTC')) || undefined;
