import { In, type EntityManager } from 'typeorm';
import { Statement, type Columns } from '../../database/statement.js';
import type { SaleObject } from '../mapping/sale.js';
import { SaleRecord } from './sale-record.entity.js';

const OBJECT_COLUMNS: Columns<SaleObject & { saleId: string }> = {
  object_id: ['text', ({ id }) => id],
  sale_id: ['uuid', ({ saleId }) => saleId],
  kind: ['text', ({ kind }) => kind],
  status: ['text', ({ status }) => status],
};

export interface KnownSale {
  /** Oldest first. There are several when objects that were seen apart turn out to be one sale. */
  records: SaleRecord[];
  objectIds: string[];
}

export async function findKnownSale(manager: EntityManager, tenantId: string, objectIds: string[]): Promise<KnownSale> {
  const rows = await manager.query<{ saleId: string; objectId: string }[]>(
    `SELECT sale_id AS "saleId", object_id AS "objectId" FROM stripe_objects WHERE sale_id = ANY(ARRAY(
       SELECT sale_id FROM stripe_objects WHERE tenant_id = $1 AND object_id = ANY($2)))`,
    [tenantId, objectIds],
  );
  const ids = [...new Set(rows.map(({ saleId }) => saleId))];
  const records =
    ids.length > 0 ? await manager.find(SaleRecord, { where: { id: In(ids) }, order: { id: 'ASC' } }) : [];
  return { records, objectIds: rows.map(({ objectId }) => objectId) };
}

/** Saves a sale with its objects, and folds the other records of the same sale into it. */
export async function saveSale(manager: EntityManager, record: SaleRecord, objects: SaleObject[], known: KnownSale) {
  const folded = known.records.map(({ id }) => id).filter((id) => id !== record.id);
  if (folded.length > 0) {
    await manager.query('UPDATE stripe_objects SET sale_id = $1 WHERE sale_id = ANY($2)', [record.id, folded]);
    await manager.delete(SaleRecord, folded);
  }
  await manager.upsert(SaleRecord, record, ['id']);
  const statement = new Statement();
  const rows = objects.map((object) => ({ ...object, saleId: record.id }));
  await manager.query(
    `${statement.insert('stripe_objects', record.tenantId, OBJECT_COLUMNS, rows)}
     ON CONFLICT (tenant_id, object_id) DO UPDATE SET status = excluded.status`,
    statement.parameters,
  );
}
