import type { EntityManager } from 'typeorm';

const AT_ONCE = 10_000;

/** Deletes the rows that meet a constant SQL `condition`, in transactions short enough to hold up nobody. */
export async function deleteInSteps(manager: EntityManager, table: string, condition: string): Promise<void> {
  const sql = `DELETE FROM ${table} WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM ${table} WHERE ${condition} LIMIT ${AT_ONCE} FOR UPDATE SKIP LOCKED))`;
  for (let deleted = AT_ONCE; deleted === AT_ONCE;) [, deleted] = await manager.query<[unknown, number]>(sql);
}
