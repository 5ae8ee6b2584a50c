import type { QueryRunner } from 'typeorm';
import type { Account } from '../src/domain/account.js';
import { badDebtCentsOf } from '../src/domain/write-offs.js';
import { ForwardOnly } from './forward-only.js';

export class ListIndexes1800000002100 extends ForwardOnly {
  protected readonly sql = `
    -- src/invoices/list/indexes.ts has the conditions that these serve.
    DROP INDEX invoices_issue_date, invoices_gross, invoices_customer, invoices_series, invoices_corrections;
    DROP INDEX payments_other_reference;
    CREATE INDEX invoices_gross ON invoices (uuid_hash_extended(tenant_id, gross_cents), position);
    CREATE INDEX invoices_customer
      ON invoices (hashtextextended(customer_number, uuid_hash_extended(tenant_id, 0)), position)
      WHERE customer_number IS NOT NULL;

    -- The places in a block of the documents that have an issue date, a series or the like. It can be emptied and rebuilt,
    -- together with search_blocks, whose lines now spell umlauts out.
    CREATE TABLE list_facets (
      tenant_id uuid NOT NULL,
      block integer NOT NULL,
      facet text COLLATE "C" NOT NULL,
      places smallint[] NOT NULL,
      PRIMARY KEY (tenant_id, facet, block)
    );
    TRUNCATE search_blocks;

    -- Only for finding and summing invoices by what is open. One without a row is paid. Corrections have none.
    DROP TABLE invoice_states;
    CREATE TABLE invoice_states (
      tenant_id uuid NOT NULL,
      position bigint NOT NULL,
      open_cents bigint NOT NULL, -- below zero only by what has to be paid back
      due_date date NOT NULL, -- infinity unless it is open and can fall due
      status text COLLATE "C" NOT NULL, -- open, paid, writtenOff or cancelled
      currency text COLLATE "C" NOT NULL
    );
    INSERT INTO invoice_states
    SELECT tenant_id, position, open, coalesce(CASE WHEN status = 'open' THEN due_date END, 'infinity'), status, currency
    FROM invoices,
      LATERAL (SELECT sum(gross_cents) AS credited FROM invoices c WHERE c.corrects_id = invoices.id) AS corrections,
      LATERAL (
        SELECT greatest(gross_cents - coalesce(credited, 0) - coalesce(sum(amount_cents), 0),
          least(0, -sum(amount_cents) FILTER (WHERE method <> 'writeOff'))) AS open
        FROM payments WHERE invoice_id = invoices.id) AS balance,
      LATERAL (SELECT CASE WHEN credited = gross_cents THEN 'cancelled' WHEN open > 0 THEN 'open' ELSE 'paid' END AS status) AS s
    WHERE type = 'invoice' AND (status <> 'paid' OR open <> 0);
    ALTER TABLE invoice_states ADD PRIMARY KEY (position, tenant_id);
    CREATE INDEX invoice_states_status ON invoice_states (status, tenant_id, due_date, position);
    CREATE INDEX invoice_states_refund ON invoice_states (tenant_id, position) WHERE open_cents < 0;
  `;

  /** Which write-offs were Skonto, and which a bad debt, is for the domain to say. */
  override async up(runner: QueryRunner): Promise<void> {
    await super.up(runner);
    const writtenOff: (Pick<Account, 'invoice' | 'payments'> & { id: string })[] = await runner.query(`
      SELECT invoice_id AS id, json_agg(json_build_object('amountCents', amount_cents, 'method', method) ORDER BY position) AS payments,
        (SELECT json_build_object('totals', document::json -> 'totals', 'cashDiscount', document::json -> 'cashDiscount')
         FROM invoices WHERE id = invoice_id) AS invoice
      FROM payments WHERE method = 'writeOff' GROUP BY invoice_id`);
    await runner.query(
      `INSERT INTO invoice_states SELECT tenant_id, position, 0, 'infinity', 'writtenOff', currency
       FROM unnest($1::uuid[]) AS wanted, LATERAL (SELECT * FROM invoices WHERE id = wanted LIMIT 1) AS found
       WHERE type = 'invoice'
       ON CONFLICT (position, tenant_id) DO UPDATE SET status = 'writtenOff' WHERE invoice_states.status = 'paid'`,
      [writtenOff.filter((account) => badDebtCentsOf(account) > 0).map(({ id }) => id)],
    );
  }
}
