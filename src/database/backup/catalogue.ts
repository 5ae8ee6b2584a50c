import type { EntityManager } from 'typeorm';

/** Names are quoted for use in SQL. */
export interface Table {
  name: string;
  columns: string[];
  types: string[];
  /** As of the last ANALYZE. */
  estimatedRows: number;
}

const OUR_TABLES = `
  SELECT oid FROM pg_class
  WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND relname NOT IN ('migrations', 'whereabouts')`;

/** Every table but the two that describe the database itself, with the columns that are stored and not computed. */
export function tablesOf(manager: EntityManager): Promise<Table[]> {
  return manager.query(`
    SELECT quote_ident(relname) AS name, greatest(reltuples, 0)::bigint AS "estimatedRows",
      array_agg(quote_ident(attname) ORDER BY attnum) AS columns,
      array_agg(format_type(atttypid, atttypmod) ORDER BY attnum) AS types
    FROM pg_class JOIN pg_attribute ON attrelid = oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    WHERE oid IN (${OUR_TABLES}) GROUP BY relname, reltuples ORDER BY relname`);
}

export function listOf(tables: Table[]): string {
  return tables.map(({ name }) => name).join(', ');
}

/** Lets each serial or identity column go on after the rows that were loaded. */
export async function advanceSequences(manager: EntityManager): Promise<void> {
  const statements = await manager.query<{ sql: string }[]>(`
    SELECT format('SELECT setval(%L, max(%I)) FROM %s', sequence, attname, attrelid::regclass) AS sql
    FROM (
      SELECT attrelid, attname, pg_get_serial_sequence(attrelid::regclass::text, attname) AS sequence
      FROM pg_attribute WHERE attrelid IN (${OUR_TABLES}) AND attnum > 0 AND NOT attisdropped OFFSET 0) AS columns
    WHERE sequence IS NOT NULL`);
  for (const { sql } of statements) await manager.query(sql);
}

/**
 * What must be out of the way while rows are loaded, each with the statements that remove it and put it back: foreign
 * keys, since tables come in any order; triggers; and plain indexes, which are quicker to build at the end.
 */
export function obstaclesOf(manager: EntityManager): Promise<{ remove: string; putBack: string }[]> {
  return manager.query(`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS remove,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS "putBack"
    FROM pg_constraint WHERE contype = 'f' AND conrelid IN (${OUR_TABLES})
    UNION ALL
    SELECT format('ALTER TABLE %s DISABLE TRIGGER %I', tgrelid::regclass, tgname),
      format('ALTER TABLE %s ENABLE TRIGGER %I', tgrelid::regclass, tgname)
    FROM pg_trigger WHERE NOT tgisinternal AND tgenabled = 'O' AND tgrelid IN (${OUR_TABLES})
    UNION ALL
    SELECT format('DROP INDEX %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
    FROM pg_index WHERE NOT indisunique AND NOT indisexclusion AND indrelid IN (${OUR_TABLES})`);
}
