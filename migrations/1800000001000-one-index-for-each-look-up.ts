import { ForwardOnly } from './forward-only.js';

// Without statistics PostgreSQL takes any index that begins with tenant_id, and reads the whole tenant. So each of
// these begins with something that only its own query names.
export class OneIndexForEachLookUp1800000001000 extends ForwardOnly {
  protected readonly sql = `
    -- The one definition of invoices that look alike: they have the same value here.
    CREATE FUNCTION look_alike(tenant uuid, issued date, gross bigint, currency text, recipient text) RETURNS bigint
      IMMUTABLE PARALLEL SAFE RETURN hashtextextended((currency || recipient) COLLATE "C",
        uuid_hash_extended(tenant, hashint8extended(gross, issued - date '2000-01-01')));
    DROP INDEX invoices_look_alike;
    CREATE INDEX invoices_look_alike
      ON invoices (look_alike(tenant_id, issue_date, gross_cents, currency, recipient_key), (source = 'api'), source)
      WHERE type = 'invoice';

    ALTER TABLE invoices DROP CONSTRAINT invoices_tenant_id_number_key;
    CREATE UNIQUE INDEX invoices_number ON invoices (uuid_send(tenant_id), number);

    DROP INDEX attempts_key, attempts_correlation;
    CREATE INDEX attempts_key ON attempts (key, tenant_id) WHERE NOT bound_key;
    CREATE INDEX attempts_correlation ON attempts (correlation_id, tenant_id);

    DROP INDEX operations_due, operations_tenant, operations_unsettled;
    CREATE INDEX operations_due ON operations (kind, lane, run_at) WHERE status IN ('queued', 'running');
    CREATE INDEX operations_listed ON operations (tenant_id, status, kind, id);
    CREATE INDEX operations_finished ON operations (status, finished_at) WHERE finished_at IS NOT NULL;
    DROP INDEX idempotency_keys_reserved;
    CREATE INDEX idempotency_keys_operation ON idempotency_keys (operation_id) WHERE operation_id IS NOT NULL;

    -- Unlike the version, this never takes an earlier value again after the database was rewound.
    ALTER TABLE ledgers ADD set_up uuid NOT NULL DEFAULT gen_random_uuid();

    -- LZ4 halves a document for next to nothing. A server without it keeps them as they are.
    DO $$ BEGIN
      ALTER TABLE invoices ALTER document SET COMPRESSION lz4, RESET (toast_tuple_target);
      ALTER TABLE idempotency_keys ALTER request SET COMPRESSION lz4, RESET (toast_tuple_target);
    EXCEPTION WHEN feature_not_supported THEN NULL; END $$;
  `;
}
