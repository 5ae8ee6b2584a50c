import type { PaymentStatus } from '../../domain/account.js';
import { addDays, type Day } from '../../domain/calendar.js';
import { rangeFilter, type Filter } from './filter.js';
import type { InvoiceListQuery } from './list-query.dto.js';
import { searchFilter } from './search.js';

export function filtersOf(query: InvoiceListQuery, today: Day): Filter[] {
  const { from, to, type, series, paymentStatus, customerNumber, grossCents, q } = query;
  const equal = (column: string, low: string | number, sqlType = 'text', within?: string) =>
    rangeFilter({ column, sqlType, low, within });
  const filters: Filter[] = [];
  if (from || to) {
    filters.push(
      rangeFilter({ column: 'issue_date', sqlType: 'date', low: from ?? '-infinity', high: to ?? 'infinity' }),
    );
  }
  // Most documents are invoices, so only corrections have an index.
  if (type === 'invoice') filters.push({ condition: () => `type = 'invoice'` });
  else if (type) filters.push(equal('type', type, 'text', `type <> 'invoice'`));
  if (series) filters.push(equal('series', series));
  if (paymentStatus) filters.push(statusFilter(paymentStatus, today));
  if (customerNumber) filters.push(equal('customer_number', customerNumber));
  if (grossCents !== undefined) filters.push(equal('gross_cents', grossCents, 'bigint'));
  if (q) filters.push(searchFilter(q));
  return filters;
}

function statusFilter(status: PaymentStatus, today: Day): Filter {
  const [stored, low, high] =
    status === 'overdue' ? ['open', '-infinity', addDays(today, -1)] : [status, today, 'infinity'];
  return rangeFilter({
    table: 'invoice_states',
    within: `status = '${stored}'`,
    column: 'due_date',
    sqlType: 'date',
    low,
    high,
  });
}
