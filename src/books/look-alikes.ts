import type { EntityManager } from 'typeorm';
import { lookUpAll, type LookUp } from '../database/look-up.js';
import type { Columns } from '../database/statement.js';
import type { Draft, Invoice } from '../domain/invoice.js';
import { recipientKeyOf } from './rows/invoice-rows.js';

export type LookAlike = Pick<Invoice, 'id' | 'number' | 'position' | 'source'> & { wasCancelled?: boolean };

/** SQL, for the row `alike` of `invoices`. */
export const IS_CANCELLED = `'cancelled' IS NOT DISTINCT FROM (
  SELECT status FROM invoice_states WHERE tenant_id = alike.tenant_id AND position = alike.position)`;

/** Deciding on a draft asks three times in a row. */
let last: { draft?: Draft; likeness: string } = { likeness: '' };

/** What invoices that look alike have in common: recipient, issue date and total. Empty if it can have no look-alike. */
export function likenessOf(draft: Draft): string {
  if (draft !== last.draft) {
    const name = draft.type === 'invoice' && recipientKeyOf(draft);
    last = { draft, likeness: name ? `${draft.issueDate} ${draft.totals.grossCents} ${draft.currency} ${name}` : '' };
  }
  return last.likeness;
}

const COLUMNS: Columns<Draft> = {
  issue_date: ['date', (draft) => draft.issueDate],
  gross_cents: ['bigint', (draft) => draft.totals.grossCents],
  currency: ['text', (draft) => draft.currency],
  recipient_key: ['text', (draft) => (draft.type === 'invoice' ? recipientKeyOf(draft) : undefined)],
};

/** The index orders look-alikes by their source, with the API's last. The outer test guards against equal hashes. */
const firstAlike = (limit: number, condition = 'true') => `
  SELECT id, number, position, source, ${IS_CANCELLED} AS "wasCancelled" FROM (
    SELECT tenant_id, id, number, position, source FROM invoices
    WHERE type = 'invoice' AND ${condition} AND look_alike(tenant_id, issue_date, gross_cents, currency, recipient_key) =
      look_alike(wanted.tenant_id, wanted.issue_date, wanted.gross_cents, wanted.currency, wanted.recipient_key)
    ORDER BY source = 'api', source LIMIT ${limit}) AS alike
  WHERE tenant_id = wanted.tenant_id`;

/** One earlier invoice that looks alike. Of several, one that a source issued counts. */
export const LOOK_ALIKE_LOOK_UP: LookUp<Draft, LookAlike> = { columns: COLUMNS, sql: firstAlike(1) };

/** For each draft, some stored look-alikes that `source` did not issue, however many it has issued itself. */
export function lookAlikesElsewhere(manager: EntityManager, tenantId: string, drafts: Draft[], source: string) {
  const others = [
    `(source = 'api') = false AND source < wanted.own`,
    `(source = 'api') = false AND source > wanted.own`,
    `(source = 'api') = true`,
  ];
  const lookUp: LookUp<Draft, LookAlike> = {
    columns: { ...COLUMNS, own: ['text', () => source] },
    sql: others.map((condition) => firstAlike(10, condition)).join(' UNION ALL '),
  };
  return lookUpAll(manager, tenantId, lookUp, drafts);
}
