import { ForwardOnly } from './forward-only.js';

export class Stripe1799000006000 extends ForwardOnly {
  protected readonly sql = `
    CREATE TABLE stripe_connections (
      tenant_id uuid PRIMARY KEY REFERENCES tenants,
      livemode boolean NOT NULL,
      sealed_secrets text NOT NULL,
      settings jsonb NOT NULL
    );

    -- The next moment at which any instance may call Stripe for a tenant. Losing it in a crash is harmless.
    CREATE UNLOGGED TABLE stripe_pace (
      tenant_id uuid PRIMARY KEY,
      next_call_at timestamptz NOT NULL
    ) WITH (fillfactor = 10);

    -- What is known about each sale. Exactly-once rests on idempotency_keys, not on these two tables.
    -- "awaited" names the keys whose arrival through the API would settle something.
    CREATE TABLE stripe_sales (
      id uuid PRIMARY KEY,
      tenant_id uuid NOT NULL,
      key text COLLATE "C" NOT NULL,
      status text COLLATE "C" NOT NULL CHECK (status IN ('waiting', 'invoiced', 'skipped', 'needsAttention')),
      findings jsonb NOT NULL,
      decisions jsonb NOT NULL,
      awaited jsonb,
      sold_on date NOT NULL,
      currency text NOT NULL,
      total_cents bigint NOT NULL,
      reversed_cents bigint NOT NULL,
      recipient_name text,
      invoice_id uuid,
      created_at timestamptz NOT NULL,
      observed_at timestamptz NOT NULL
    );
    CREATE INDEX stripe_sales_tenant ON stripe_sales (tenant_id, id);
    CREATE INDEX stripe_sales_unsettled ON stripe_sales (tenant_id, status, id) WHERE status <> 'invoiced';
    CREATE INDEX stripe_sales_day ON stripe_sales (tenant_id, sold_on, id);
    CREATE INDEX stripe_sales_invoice ON stripe_sales (invoice_id);
    CREATE INDEX stripe_sales_awaiting ON stripe_sales (id) WHERE awaited IS NOT NULL;

    CREATE TABLE stripe_objects (
      tenant_id uuid NOT NULL,
      object_id text COLLATE "C" NOT NULL,
      sale_id uuid NOT NULL,
      kind text NOT NULL,
      status text,
      PRIMARY KEY (tenant_id, object_id)
    );
    CREATE INDEX stripe_objects_sale ON stripe_objects (sale_id);
    CREATE INDEX stripe_objects_open ON stripe_objects (tenant_id) WHERE kind = 'invoice' AND status = 'open';
  `;
}
