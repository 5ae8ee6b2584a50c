import { ForwardOnly } from './forward-only.js';

// No two indexes of a table begin with the same column, so that each query can use only its own.
export class GettingPaid1800000007000 extends ForwardOnly {
  protected readonly sql = `
    -- A row is "new" from its import until it has been matched against the invoices.
    CREATE TABLE bank_transactions (
      id uuid PRIMARY KEY,
      tenant_id uuid NOT NULL,
      fingerprint uuid NOT NULL,
      amount_cents bigint NOT NULL,
      entry_cents bigint NOT NULL,
      fee_cents bigint NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now(),
      booked_on date NOT NULL,
      status text COLLATE "C" NOT NULL DEFAULT 'new'
        CHECK (status IN ('new', 'matched', 'suggested', 'unmatched', 'ignored')),
      reason text,
      currency text NOT NULL,
      account text,
      format text NOT NULL,
      party_name text,
      party_iban text,
      text text,
      details jsonb NOT NULL,
      allocations jsonb NOT NULL DEFAULT '[]', -- booked if it is matched, else suggested
      payout_id text,
      CONSTRAINT bank_transactions_once UNIQUE (fingerprint, tenant_id)
    );
    CREATE INDEX bank_transactions_status ON bank_transactions (status, tenant_id, booked_on, id);
    CREATE INDEX bank_transactions_slot ON bank_transactions (entry_cents, booked_on, uuid_send(tenant_id));

    -- A transaction is suggested for an invoice, or stands for one of its payments that was recorded by hand.
    CREATE TABLE bank_links (
      invoice_id uuid NOT NULL,
      transaction_id uuid NOT NULL,
      tenant_id uuid NOT NULL,
      payment_id uuid UNIQUE,
      PRIMARY KEY (invoice_id, transaction_id)
    );

    -- Only of invoices that ask for another text than their number. Capitals and digits only.
    CREATE TABLE payment_references (
      tenant_id uuid NOT NULL,
      position bigint NOT NULL,
      reference text COLLATE "C" NOT NULL,
      PRIMARY KEY (tenant_id, reference, position)
    );

    CREATE TABLE reminders (
      id uuid NOT NULL,
      tenant_id uuid NOT NULL,
      invoice_id uuid NOT NULL,
      open_cents bigint NOT NULL,
      fee_cents bigint NOT NULL,
      interest_cents bigint NOT NULL,
      created_at timestamptz NOT NULL,
      issue_date date NOT NULL,
      level integer NOT NULL,
      letter json NOT NULL,
      PRIMARY KEY (tenant_id, id),
      CONSTRAINT reminders_once UNIQUE (invoice_id, level)
    );
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON reminders EXECUTE FUNCTION refuse_change();

    CREATE TABLE reminder_pauses (invoice_id uuid PRIMARY KEY, tenant_id uuid NOT NULL, until date NOT NULL);

    -- Fees and interest that were paid. They are no part of any invoice.
    CREATE TABLE reminder_receipts (
      tenant_id uuid NOT NULL,
      position bigint NOT NULL,
      invoice_id uuid NOT NULL,
      transaction_id uuid NOT NULL,
      fee_cents bigint NOT NULL,
      interest_cents bigint NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now(),
      booked_on date NOT NULL,
      currency text NOT NULL,
      PRIMARY KEY (tenant_id, position)
    );
    CREATE INDEX reminder_receipts_day ON reminder_receipts (uuid_send(tenant_id), booked_on, position);
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON reminder_receipts EXECUTE FUNCTION refuse_change();

    -- The invoices that have a mandate and are in no run.
    CREATE TABLE debit_queue (tenant_id uuid NOT NULL, position bigint NOT NULL, PRIMARY KEY (tenant_id, position));

    CREATE TABLE debit_runs (
      tenant_id uuid NOT NULL,
      id uuid NOT NULL,
      sum_cents bigint NOT NULL,
      created_at timestamptz NOT NULL,
      cancelled_at timestamptz,
      collect_on date NOT NULL,
      count integer NOT NULL,
      creditor jsonb NOT NULL,
      PRIMARY KEY (tenant_id, id)
    );
    CREATE INDEX debit_runs_day ON debit_runs (uuid_send(tenant_id), collect_on);

    CREATE TABLE debits (
      id uuid PRIMARY KEY,
      tenant_id uuid NOT NULL,
      run_id uuid NOT NULL,
      invoice_id uuid NOT NULL,
      position bigint NOT NULL, -- the invoice's
      amount_cents bigint NOT NULL,
      collect_on date NOT NULL,
      attempt integer NOT NULL,
      status text NOT NULL DEFAULT 'pending' CHECK (status IN ('pending', 'collected', 'returned', 'cancelled')),
      number text NOT NULL,
      debtor jsonb NOT NULL,
      CONSTRAINT debits_once UNIQUE (invoice_id, attempt)
    );
    CREATE INDEX debits_run ON debits (run_id);

    -- A deleted schedule keeps its row, so that its name cannot bill a period again.
    CREATE TABLE schedules (
      tenant_id uuid NOT NULL,
      run_at timestamptz,
      starts_on date NOT NULL,
      ends_on date,
      invoiced_through date,
      deleted boolean NOT NULL,
      name text COLLATE "C" NOT NULL,
      every text NOT NULL,
      invoice json NOT NULL,
      PRIMARY KEY (tenant_id, name)
    );
    CREATE INDEX schedules_due ON schedules (run_at) WHERE run_at IS NOT NULL;
  `;
}
