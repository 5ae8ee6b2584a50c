import type { Day } from '../../domain/calendar.js';
import { FACETS, seekFacet, seekIssued } from './blocks.js';
import type { Candidate } from './candidates.js';
import { seekAbove, type Filter, type Seek, type Shelf } from './filter.js';
import { seekInOrder } from './index-seeks.js';
import { customerKey } from './indexes.js';
import type { InvoiceFilterQuery } from './list-query.dto.js';
import { searchFilters, seekGross } from './search.js';
import { statusFilter } from './status-filter.js';

export async function filtersOf(shelf: Shelf, query: InvoiceFilterQuery, today: Day): Promise<Filter[]> {
  const { afterPosition, from, to, type, series, paymentStatus, customerNumber, grossCents, q } = query;
  const filters = q ? await searchFilters(shelf, q) : [];
  const equal = (field: keyof Candidate & keyof InvoiceFilterQuery, seek: Seek) =>
    filters.push({ seek, passes: (found) => found[field] === query[field] });
  if (afterPosition) {
    filters.push({
      seek: (walk) => seekAbove(afterPosition, walk),
      passes: ({ position }) => position > afterPosition,
    });
  }
  if (from || to) filters.push(issueDateFilter(from, to));
  if (type) equal('type', seekFacet(FACETS.type(type)));
  if (series) equal('series', seekFacet(FACETS.series(series)));
  if (paymentStatus) filters.push(statusFilter(paymentStatus, today));
  if (customerNumber) equal('customerNumber', seekInOrder(`invoices WHERE ${customerKey('$1', '$2')}`, customerNumber));
  if (grossCents !== undefined) equal('grossCents', seekGross(grossCents));
  return filters;
}

function issueDateFilter(from: Day = '-infinity', to: Day = 'infinity'): Filter {
  return {
    seek: seekIssued(from, to),
    passes: ({ issueDate }) => issueDate >= from && issueDate <= to,
  };
}
