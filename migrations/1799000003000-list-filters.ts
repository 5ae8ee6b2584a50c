import { ForwardOnly } from './forward-only.js';

export class ListFilters1799000003000 extends ForwardOnly {
  protected readonly sql = `
    CREATE INDEX invoices_issue_date ON invoices (tenant_id, issue_date, position);
    CREATE INDEX invoices_gross ON invoices (tenant_id, gross_cents, position);
    CREATE INDEX invoices_series ON invoices (tenant_id, series, position);
    CREATE INDEX invoices_corrections ON invoices (tenant_id, type, position) WHERE type <> 'invoice';
    CREATE INDEX invoices_customer ON invoices (tenant_id, customer_number, position) WHERE customer_number IS NOT NULL;
    CREATE INDEX invoice_states_status ON invoice_states (tenant_id, status, due_date, position);
    CREATE INDEX payments_other_reference ON payments (tenant_id, reference) WHERE reference !~ '^(pi|re)_[A-Za-z0-9_]+$';

    -- The search texts of a run of documents, a line each, and a Bloom filter of them. It can be emptied and rebuilt.
    CREATE TABLE search_blocks (
      tenant_id uuid NOT NULL,
      block integer NOT NULL,
      signature bytea NOT NULL,
      lines text COLLATE "C" NOT NULL,
      PRIMARY KEY (tenant_id, block)
    );
    ALTER TABLE search_blocks ALTER signature SET STORAGE PLAIN, ALTER lines SET STORAGE EXTERNAL;
  `;
}
