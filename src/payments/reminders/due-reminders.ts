import type { EntityManager } from 'typeorm';
import { balanceOf } from '../../domain/account.js';
import { addDays, daysBetween, type Day } from '../../domain/calendar.js';
import type { Tenant } from '../../tenants/tenant.entity.js';
import { loadReceivables } from '../load-receivables.js';
import type { Receivable } from '../standing.js';
import { isDue, levelsOf } from './reminder-rules.js';

export interface DueReminder {
  invoiceId: string;
  number: string;
  recipientName?: string;
  email?: string;
  dueDate: Day;
  currency: string;
  openCents: number;
  /** Of the reminder that is due. */
  level: number;
  lastRemindedOn?: Day;
}

const ROWS = 200;
const EPOCH = '1900-01-01';
const POSITIONS = 1e10;

/** An invoice's place in the order of due dates, as one number. */
export function placeOf({ dueDate, position }: { dueDate?: Day; position: number }): number {
  return daysBetween(EPOCH, dueDate!) * POSITIONS + position;
}

export function dueReminderOf({ account, reminders }: Receivable): DueReminder {
  const { id: invoiceId, number, recipient, dueDate, currency } = account.invoice;
  return {
    invoiceId,
    number,
    recipientName: recipient.name,
    email: recipient.email,
    dueDate: dueDate!,
    currency,
    openCents: balanceOf(account).openCents,
    level: reminders.length + 1,
    lastRemindedOn: reminders.at(-1)?.issueDate,
  };
}

/** The query only spares loading invoices whose next level is clearly not due. `isDue` decides. */
const OVERDUE = `
  SELECT due_date AS "dueDate", position, invoice.id,
    last.level IS NULL OR coalesce(last.issue_date + ($3::integer[])[last.level + 1] <= $2, false) AS "mayBeDue"
  FROM (SELECT due_date, position FROM invoice_states
      WHERE status = 'open' AND tenant_id = $1 AND (due_date, position) > ($4::date, $5::bigint)
        AND due_date <= $2::date - ($3::integer[])[1]
      ORDER BY due_date, position LIMIT (SELECT ${ROWS})) AS state
    CROSS JOIN LATERAL (SELECT id FROM invoices WHERE tenant_id = $1 AND position = state.position LIMIT 1) AS invoice
    LEFT JOIN LATERAL (SELECT level, issue_date FROM reminders WHERE invoice_id = invoice.id
      ORDER BY level DESC LIMIT 1) AS last ON true
  ORDER BY due_date, position`;

/** The invoices whose next reminder is due, some at a time, the longest overdue first. */
export async function* dueReceivables(manager: EntityManager, tenant: Tenant, today: Day, afterPlace = 0) {
  const afterDays = levelsOf(tenant.settings).map((level) => level.afterDays);
  for (let place = afterPlace; ;) {
    const after = [addDays(EPOCH, Math.floor(place / POSITIONS)), place % POSITIONS];
    const rows = await manager.query<{ id: string; dueDate: Day; position: number; mayBeDue: boolean }[]>(OVERDUE, [
      tenant.id,
      today,
      afterDays,
      ...after,
    ]);
    const ids = rows.filter(({ mayBeDue }) => mayBeDue).map(({ id }) => id);
    yield (await loadReceivables(manager, tenant.id, ids)).filter((one) => isDue(one, tenant.settings, today));
    if (rows.length < ROWS) return;
    place = placeOf(rows.at(-1)!);
  }
}
