import type { Cells, GobdTable } from '../gobd/gobd-tables.js';
import { csvHeading, csvLines } from '../tables/csv.js';
import type { ExportArchive } from './export-archive.js';

/** Compares a table of an export with what the hashed texts give. It stops at the first line that differs. */
export class TableCheck<Source> {
  private readonly lines;
  private lineNumber = 0;
  private differs = false;

  constructor(
    archive: ExportArchive,
    private readonly table: GobdTable<Source>,
  ) {
    this.lines = archive.lines(table.file);
  }

  /** Each of these answers with what is wrong, if anything is. */
  heading(): Promise<string | undefined> {
    return this.expect([csvHeading<Cells>(this.table.columns)]);
  }

  rows(source: Source): Promise<string | undefined> {
    return this.expect(this.table.rowsOf(source).map((row) => csvLines(this.table.columns, [row])));
  }

  end(): Promise<string | undefined> {
    return this.expect([undefined]);
  }

  private async expect(lines: (string | undefined)[]): Promise<string | undefined> {
    if (this.differs) return undefined;
    for (const expected of lines) {
      this.lineNumber++;
      if ((await this.lines.next()).value === expected) continue;
      this.differs = true;
      await this.lines.return(undefined);
      return `Line ${this.lineNumber} of ${this.table.file} is not what the chain holds.`;
    }
    return undefined;
  }
}
