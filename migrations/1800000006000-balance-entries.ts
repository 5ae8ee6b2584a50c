import { ForwardOnly } from './forward-only.js';

export class BalanceEntries1800000006000 extends ForwardOnly {
  protected readonly sql = `
    -- What moved a tenant's balance at a payment provider. "position" counts the tenant's rows in the order of commit.
    CREATE TABLE balance_entries (
      tenant_id uuid NOT NULL,
      position bigint NOT NULL,
      amount_cents bigint NOT NULL,
      fee_cents bigint NOT NULL,
      booked_on date NOT NULL,
      arrives_on date,
      provider text COLLATE "C" NOT NULL,
      id text COLLATE "C" NOT NULL,
      kind text COLLATE "C" NOT NULL CHECK (kind IN ('payment', 'refund', 'dispute', 'fee', 'payout', 'other')),
      currency text NOT NULL,
      reference text COLLATE "C",
      description text,
      PRIMARY KEY (tenant_id, position),
      UNIQUE (id, provider, tenant_id)
    );
    CREATE INDEX balance_entries_day ON balance_entries (uuid_send(tenant_id), booked_on, position);
    CREATE INDEX balance_entries_payouts ON balance_entries (amount_cents, tenant_id, arrives_on) WHERE kind = 'payout';
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON balance_entries EXECUTE FUNCTION refuse_change();
  `;
}
