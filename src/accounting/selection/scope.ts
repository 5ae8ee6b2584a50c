import type { Database } from '../../database/database.js';
import { invalid } from '../../http/problem.js';
import { readHead, type LedgerHead } from '../../ledger/ledger.js';
import { ALL_TIME, type DocumentRange, type Selection } from './selection.js';

/** What one report or export reads: a selection, ending at the head as it was when the request began. */
export interface Scope {
  database: Database;
  selection: Selection;
  head: Omit<LedgerHead, 'version'>;
}

export async function openScope(database: Database, tenantId: string, range: Partial<DocumentRange>): Promise<Scope> {
  if (range.from && range.to && range.to < range.from) throw invalid([{ path: 'to', message: 'Is before "from".' }]);
  const { version: _version, ...head } = await readHead(database.manager, tenantId);
  const selection = {
    tenantId,
    from: range.from ?? ALL_TIME.from,
    to: range.to ?? ALL_TIME.to,
    afterPosition: range.afterPosition ?? 0,
    throughPosition: Math.min(range.throughPosition ?? head.position, head.position),
  };
  return { database, selection, head };
}

/** The request asks for only some of the documents in its period. */
export function namesPositions({ selection, head }: Scope): boolean {
  return selection.afterPosition > 0 || selection.throughPosition < head.position;
}
