import { ForwardOnly } from './forward-only.js';

export class SalesOfAnySource1800000006100 extends ForwardOnly {
  protected readonly sql = `
    ALTER TABLE stripe_connections RENAME TO source_connections;
    ALTER TABLE source_connections DROP CONSTRAINT stripe_connections_pkey,
      ADD source text COLLATE "C" NOT NULL DEFAULT 'stripe', ADD PRIMARY KEY (tenant_id, source),
      ADD webhook text, ADD sync_id uuid, ADD synced_until timestamptz, ADD swept_at timestamptz;
    ALTER TABLE source_connections ALTER source DROP DEFAULT;
    -- "services" was filled in where nothing was said, so it may not be the seller's choice.
    UPDATE source_connections SET settings = settings || '{"suppliesByDefault": true}'
      WHERE settings ->> 'supplies' = 'services';

    -- The next moment at which any instance may call a source for a tenant. Losing it in a crash is harmless.
    DROP TABLE stripe_pace;
    CREATE UNLOGGED TABLE source_pace (
      tenant_id uuid NOT NULL,
      source text COLLATE "C" NOT NULL,
      next_call_at timestamptz NOT NULL,
      PRIMARY KEY (tenant_id, source)
    ) WITH (fillfactor = 10);

    DROP INDEX stripe_sales_tenant, stripe_sales_unsettled, stripe_sales_day, stripe_objects_open;
    ALTER TABLE stripe_sales RENAME TO sales;
    ALTER INDEX stripe_sales_pkey RENAME TO sales_pkey;
    ALTER INDEX stripe_sales_invoice RENAME TO sales_invoice;
    ALTER INDEX stripe_sales_awaiting RENAME TO sales_awaiting;
    ALTER TABLE sales ADD source text COLLATE "C" NOT NULL DEFAULT 'stripe', ADD order_number text,
      ADD memo jsonb NOT NULL DEFAULT '{}', ADD is_watched boolean NOT NULL DEFAULT false;
    ALTER TABLE sales ALTER source DROP DEFAULT;
    UPDATE sales SET findings = replace(findings::text, '"STRIPE_INCOMPLETE"', '"SOURCE_INCOMPLETE"')::jsonb
      WHERE findings @> '[{"reason": "STRIPE_INCOMPLETE"}]';
    UPDATE sales SET is_watched = true
      WHERE status = 'waiting' OR findings @> '[{"reason": "DISPUTE"}]'
        OR id IN (SELECT sale_id FROM stripe_objects WHERE kind = 'invoice' AND status = 'open');
    UPDATE sales SET memo = '{"hadOwner": true}'
      WHERE invoice_id IS NULL AND id IN (SELECT sale_id FROM stripe_objects WHERE kind IN ('invoice', 'checkout.session'));
    CREATE INDEX sales_listed ON sales (tenant_id, source, status, id);
    CREATE INDEX sales_day ON sales (uuid_send(tenant_id), source, sold_on, id);
    CREATE INDEX sales_watched ON sales ((tenant_id::text)) WHERE is_watched;

    ALTER TABLE stripe_objects RENAME TO sale_objects;
    ALTER TABLE sale_objects RENAME status TO state;
    ALTER INDEX stripe_objects_sale RENAME TO sale_objects_sale;
    ALTER TABLE sale_objects DROP CONSTRAINT stripe_objects_pkey,
      ADD source text COLLATE "C" NOT NULL DEFAULT 'stripe', ADD is_final boolean NOT NULL DEFAULT false;
    UPDATE sale_objects SET is_final = true WHERE state IN ('succeeded', 'paid')
      AND kind IN ('payment_intent', 'checkout.session', 'invoice', 'invoice_payment');
    ALTER TABLE sale_objects DROP kind, ALTER source DROP DEFAULT, ADD PRIMARY KEY (object_id, tenant_id, source);

    -- They were announced when they got stuck.
    INSERT INTO attention (id, tenant_id, kind, key, detail, subject, created_at, announced)
    SELECT id, tenant_id, 'stuckSale', id,
      concat('The Stripe sale ', key, ' needs attention: ', finding ->> 'reason', '. ', finding ->> 'particulars'),
      jsonb_strip_nulls(jsonb_build_object('source', source, 'saleId', id, 'key', key, 'reason', finding -> 'reason',
        'particulars', finding -> 'particulars', 'soldOn', sold_on, 'currency', currency, 'totalCents', total_cents,
        'recipientName', recipient_name, 'invoiceId', invoice_id)),
      created_at, true
    FROM sales, jsonb_path_query_first(findings, '$[*] ? (@.status == "needsAttention")') AS finding
    WHERE status = 'needsAttention';
  `;
}
