import type { Balance } from '../../domain/account.js';
import type { Day } from '../../domain/calendar.js';
import type { DocumentType } from '../../domain/invoice.js';
import type { Shelf } from './filter.js';

/** What the filters judge a document by. */
export interface Candidate {
  id: string;
  position: number;
  issueDate: Day;
  type: DocumentType;
  series: string;
  currency: string;
  grossCents: number;
  customerNumber: string | null;
  searchText: string;
  status: Balance['status'];
  openCents: number;
  /** `infinity` unless it is open and can fall due. */
  dueDate: Day;
}

/** In the order of `positions`. */
export function loadCandidates({ database, tenantId }: Shelf, positions: number[]): Promise<Candidate[]> | Candidate[] {
  if (positions.length === 0) return [];
  const own = 'WHERE tenant_id = $1 AND position = at LIMIT 1';
  return database.query<Candidate>(
    `SELECT found.*, coalesce(status, 'paid') AS status, coalesce(open_cents, 0) AS "openCents",
       coalesce(due_date, 'infinity') AS "dueDate"
     FROM unnest($2::bigint[]) WITH ORDINALITY AS wanted (at, place)
     CROSS JOIN LATERAL (
       SELECT id, position, issue_date AS "issueDate", type, series, currency, gross_cents AS "grossCents",
         customer_number AS "customerNumber", search_text AS "searchText"
       FROM invoices ${own}) AS found
     LEFT JOIN LATERAL (SELECT status, open_cents, due_date FROM invoice_states ${own}) AS state ON true
     ORDER BY place`,
    [tenantId, positions],
  );
}
