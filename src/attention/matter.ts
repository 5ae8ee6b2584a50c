import { newId } from '../database/ids.js';
import type { Columns, Statement } from '../database/statement.js';
import type { Table } from '../database/writes.js';

/** Something that waits for a person. */
export interface Matter {
  /** Such as `possibleDuplicate`. Each feature has its own kinds. */
  kind: string;
  /** Tells matters of a kind apart. Raising one again updates it; if it was dismissed, it stays so. */
  key: string;
  /** What is wrong and what to do, in English. */
  detail: string;
  /** The ids and figures behind `detail`, from which a page can word it and offer the remedy. */
  subject: Record<string, string | number | boolean | undefined>;
}

export type MatterName = Pick<Matter, 'kind' | 'key'> & { tenantId: string };

/** One statement must not raise a matter twice. */
export const MATTERS: Table<Matter> = {
  name: 'attention',
  columns: {
    id: ['uuid', () => newId()],
    kind: ['text', ({ kind }) => kind],
    key: ['text', ({ key }) => key],
    detail: ['text', ({ detail }) => detail],
    subject: ['jsonb', ({ subject }) => JSON.stringify(subject)],
  },
  onConflict: `(tenant_id, kind, key) DO UPDATE SET detail = excluded.detail, subject = excluded.subject
    WHERE (attention.detail, attention.subject) IS DISTINCT FROM (excluded.detail, excluded.subject)`,
};

const NAME_COLUMNS: Columns<MatterName> = {
  tenant_id: ['uuid', ({ tenantId }) => tenantId],
  kind: ['text', ({ kind }) => kind],
  key: ['text', ({ key }) => key],
};

export function deleteMatters(statement: Statement, names: MatterName[]): string | undefined {
  if (names.length === 0) return undefined;
  return `
    DELETE FROM attention WHERE ctid = ANY(ARRAY(
      SELECT (SELECT ctid FROM attention WHERE (tenant_id, kind, key) = (gone.tenant_id, gone.kind, gone.key))
      FROM (${statement.select(NAME_COLUMNS, names)}) AS gone))`;
}
