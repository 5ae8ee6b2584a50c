import { PAYMENT_STATUSES } from '../../domain/account.js';
import { addDays, type Day } from '../../domain/calendar.js';
import { kindOf } from '../../domain/document-kinds.js';
import { FACETS, seekFacet } from './blocks.js';
import { limitTo, seekAny, wordsOf, type Filter } from './filter.js';
import { seekInDays, seekInOrder, type DayIndex } from './index-seeks.js';

export const STATUS_FILTERS = [...PAYMENT_STATUSES, 'unpaid', 'refundOwed'] as const;
export type StatusFilter = (typeof STATUS_FILTERS)[number];

// A table and a condition, in which $1 stands for the tenant.
export const statesWith = (status: string) => `invoice_states WHERE status = '${status}' AND tenant_id = $1`;
export const REFUNDS_OWED = 'invoice_states WHERE tenant_id = $1 AND open_cents < 0';

/** The due dates of the unpaid invoices that a filter means, if it is about those. */
export function dueRangeOf(status: StatusFilter | undefined, today: Day): [first: Day, last: Day] | undefined {
  if (status === 'overdue') return ['-infinity', addDays(today, -1)];
  if (status === 'open') return [today, 'infinity'];
  return status === 'unpaid' ? ['-infinity', 'infinity'] : undefined;
}

export function statusFilter(wanted: StatusFilter, today: Day): Filter {
  if (wanted === 'refundOwed') return { seek: seekInOrder(REFUNDS_OWED), passes: ({ openCents }) => openCents < 0 };
  const due = dueRangeOf(wanted, today);
  const [stored, [first, last]] = due ? ['open', due] : [wanted, ['infinity', 'infinity'] as const];
  const seek = seekInDays(byDueDate(statesWith(stored)), first, last);
  return {
    seek: wanted === 'paid' ? seekAny([seek, seekFacet(FACETS.paidAtOnce)]) : seek,
    // As text, "-infinity" sorts before every day and "infinity" after.
    passes: (found) =>
      kindOf(found).canBePaid && found.status === stored && found.dueDate >= first && found.dueDate <= last,
  };
}

function byDueDate(rows: string): DayIndex {
  return {
    rows,
    column: 'due_date',
    sqlType: 'date',
    next(walk) {
      const { beyond, upTo, order } = wordsOf(walk);
      // The row comparison leaves no other index to choose.
      return `
        SELECT position FROM ${rows} AND due_date ${upTo} day AND (due_date, position) ${beyond} (day, ${walk.past})
        ORDER BY due_date ${order}, position ${order} ${limitTo(walk.count)}`;
    },
  };
}
