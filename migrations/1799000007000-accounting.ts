import { ForwardOnly } from './forward-only.js';

export class Accounting1799000007000 extends ForwardOnly {
  protected readonly sql = `
    -- Rows arrive roughly in date order, so a block range index finds a month and costs issuing next to nothing.
    CREATE INDEX invoice_taxes_dates ON invoice_taxes USING brin (issue_date, tax_date)
      WITH (pages_per_range = 32, autosummarize = on);

    -- A row says: every document with an issue date and a position in these ranges has been handed out.
    CREATE TABLE datev_exports (
      tenant_id uuid NOT NULL REFERENCES tenants,
      number integer NOT NULL,
      from_date date NOT NULL,
      to_date date NOT NULL,
      after_position bigint NOT NULL,
      through_position bigint NOT NULL,
      -- It left out what the exports up to this number had handed out.
      since_number integer NOT NULL,
      documents integer NOT NULL,
      bookings integer NOT NULL,
      control_total_cents bigint NOT NULL,
      actor text NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now(),
      PRIMARY KEY (tenant_id, number)
    );
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON datev_exports EXECUTE FUNCTION refuse_change();
  `;
}
