import type { Database } from '../../database/database.js';
import { invalid } from '../../http/problem.js';
import { readHead, type LedgerHead } from '../../ledger/ledger.js';
import { ALL_TIME, type DocumentRange, type Selection } from './selection.js';

/** What one report or export reads: a selection, ending at the head as it was when the request began. */
export interface Scope {
  database: Database;
  selection: Selection;
  head: Omit<LedgerHead, 'version'>;
  /** Of the settings, and so of the audit log. */
  version: number;
}

export async function openScope(database: Database, tenantId: string, range: Partial<DocumentRange>): Promise<Scope> {
  if (range.from && range.to && range.to < range.from) throw invalid([{ path: 'to', message: 'Is before "from".' }]);
  const { version, ...head } = await readHead(database.manager, tenantId);
  const selection = {
    tenantId,
    from: range.from ?? ALL_TIME.from,
    to: range.to ?? ALL_TIME.to,
    afterPosition: range.afterPosition ?? 0,
    throughPosition: Math.min(range.throughPosition ?? head.position, head.position),
  };
  return { database, selection, head, version };
}
