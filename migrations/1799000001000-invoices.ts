import { ForwardOnly } from './forward-only.js';

// These tables are written only under the tenant's ledger lock, and carry no foreign keys: each check would
// cost as much as the insert itself.
export class Invoices1799000001000 extends ForwardOnly {
  protected readonly sql = `
    -- "document" is the hashed JSON text; the other columns are derived from it. Amounts are positive, as printed.
    CREATE TABLE invoices (
      tenant_id uuid NOT NULL,
      position bigint NOT NULL,
      id uuid NOT NULL UNIQUE,
      counter_value bigint NOT NULL,
      net_cents bigint NOT NULL,
      vat_cents bigint NOT NULL,
      gross_cents bigint NOT NULL,
      created_at timestamptz NOT NULL,
      issue_date date NOT NULL,
      supply_date date NOT NULL,
      due_date date,
      counter_year integer NOT NULL,
      exchange_rate numeric,
      corrects_id uuid,
      replaces_id uuid,
      number text COLLATE "C" NOT NULL,
      type text NOT NULL,
      series text COLLATE "C" NOT NULL,
      source text COLLATE "C" NOT NULL,
      currency text NOT NULL,
      recipient_name text,
      recipient_key text COLLATE "C",
      recipient_vat_id text,
      customer_number text COLLATE "C",
      order_reference text,
      corrects_number text,
      payment_method text,
      payment_reference text,
      search_text text COLLATE "C" NOT NULL,
      hash text NOT NULL,
      document text NOT NULL,
      PRIMARY KEY (tenant_id, position),
      UNIQUE (tenant_id, number)
    ) WITH (toast_tuple_target = 8160);
    CREATE INDEX invoices_look_alike ON invoices (tenant_id, issue_date, gross_cents, recipient_key, source)
      WHERE type = 'invoice';
    CREATE INDEX invoices_corrects ON invoices (corrects_id) WHERE corrects_id IS NOT NULL;
    CREATE UNIQUE INDEX invoices_replaces ON invoices (replaces_id) WHERE replaces_id IS NOT NULL;
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON invoices EXECUTE FUNCTION refuse_change();

    -- One narrow row per document and VAT group, for reports. Corrections count negative here.
    CREATE TABLE invoice_taxes (
      tenant_id uuid NOT NULL,
      position bigint NOT NULL,
      net_cents bigint NOT NULL,
      vat_cents bigint NOT NULL,
      net_eur_cents bigint NOT NULL,
      vat_eur_cents bigint NOT NULL,
      issue_date date NOT NULL,
      tax_date date NOT NULL,
      group_index smallint NOT NULL,
      tax_case text COLLATE "C" NOT NULL,
      country text COLLATE "C" NOT NULL,
      vat_rate_percent numeric NOT NULL,
      PRIMARY KEY (tenant_id, position, group_index)
    );
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON invoice_taxes EXECUTE FUNCTION refuse_change();

    -- A chain of its own: "position" counts the tenant's payments.
    CREATE TABLE payments (
      tenant_id uuid NOT NULL,
      position bigint NOT NULL,
      id uuid NOT NULL,
      invoice_id uuid NOT NULL,
      amount_cents bigint NOT NULL,
      created_at timestamptz NOT NULL,
      paid_on date NOT NULL,
      booked_on date NOT NULL,
      carried_over boolean NOT NULL,
      method text NOT NULL,
      reference text COLLATE "C",
      hash text NOT NULL,
      PRIMARY KEY (tenant_id, position)
    );
    CREATE INDEX payments_invoice ON payments (invoice_id);
    CREATE UNIQUE INDEX payments_stripe_reference ON payments (tenant_id, reference)
      WHERE NOT carried_over AND reference ~ '^(pi|re)_[A-Za-z0-9_]+$';
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON payments EXECUTE FUNCTION refuse_change();

    -- Only for filtering lists by payment status. Answers and reports compute it from documents and payments.
    CREATE TABLE invoice_states (
      tenant_id uuid NOT NULL,
      position bigint NOT NULL,
      due_date date NOT NULL, -- infinity unless it is open and can fall due
      status text COLLATE "C" NOT NULL CHECK (status IN ('open', 'paid', 'cancelled')),
      PRIMARY KEY (tenant_id, position)
    );
  `;
}
