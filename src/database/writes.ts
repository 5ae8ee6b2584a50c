import type { Columns, Statement } from './statement.js';

/** A way to insert into a table that has a `tenant_id`. Define it once: rows of the same `Table` share one INSERT. */
export interface Table<Row> {
  name: string;
  columns: Columns<Row>;
  /** What follows `ON CONFLICT`. */
  onConflict?: string;
}

/** Rows of any tables and tenants that wait to be written together. */
export class Writes {
  private readonly byTable = new Map<Table<never>, { rows: unknown[]; tenantIds: string[] }>();

  add<Row>(table: Table<Row>, tenantId: string, rows: readonly Row[]): void {
    if (rows.length === 0) return;
    const waiting = this.byTable.getOrInsertComputed(table, () => ({ rows: [], tenantIds: [] }));
    for (const row of rows) {
      waiting.rows.push(row);
      waiting.tenantIds.push(tenantId);
    }
  }

  /** An INSERT for each table. Nothing waits afterwards. */
  take(statement: Statement): string[] {
    // In a fixed order, so that the same tables give the same statement, whose plan is kept.
    const tables = [...this.byTable].sort(([one], [other]) => (one.name < other.name ? -1 : 1));
    const inserts = tables.map(([{ name, columns, onConflict }, { rows, tenantIds }]) => {
      const select = `${statement.select(columns, rows as never[])}, ${statement.column(tenantIds, 'uuid')}`;
      const ending = onConflict ? ` ON CONFLICT ${onConflict}` : '';
      return `INSERT INTO ${name} (${Object.keys(columns).join(', ')}, tenant_id) ${select}${ending}`;
    });
    this.byTable.clear();
    return inserts;
  }
}
