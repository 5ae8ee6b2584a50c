import { ForwardOnly } from './forward-only.js';

export class Tenants1799000000000 extends ForwardOnly {
  protected readonly sql = `
    CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      RAISE EXCEPTION '% on % is refused: its rows are final', TG_OP, TG_TABLE_NAME USING ERRCODE = 'restrict_violation';
    END $$;

    CREATE TABLE tenants (
      id uuid PRIMARY KEY,
      name text NOT NULL,
      mode text NOT NULL CHECK (mode IN ('live', 'sandbox')),
      settings jsonb NOT NULL,
      series jsonb NOT NULL,
      closed_through date,
      requests_per_second integer,
      created_at timestamptz NOT NULL DEFAULT now()
    );

    -- The row that is locked. No foreign key may point at it: inserts elsewhere would deadlock with its holder.
    CREATE TABLE ledgers (
      tenant_id uuid PRIMARY KEY REFERENCES tenants,
      version bigint NOT NULL,
      position bigint NOT NULL,
      hash text NOT NULL,
      payment_position bigint NOT NULL,
      payment_hash text NOT NULL
    ) WITH (fillfactor = 10);

    CREATE TABLE api_keys (
      id uuid PRIMARY KEY,
      tenant_id uuid NOT NULL REFERENCES tenants,
      name text NOT NULL,
      role text NOT NULL CHECK (role IN ('admin', 'issuer', 'accountant')),
      key_hash text NOT NULL UNIQUE,
      created_at timestamptz NOT NULL DEFAULT now(),
      revoked_at timestamptz
    );
    CREATE INDEX api_keys_tenant ON api_keys (tenant_id, id);

    CREATE TABLE audit_log (
      id uuid PRIMARY KEY,
      tenant_id uuid NOT NULL REFERENCES tenants,
      version bigint NOT NULL,
      at timestamptz NOT NULL,
      actor text NOT NULL,
      correlation_id text NOT NULL,
      action text NOT NULL,
      details jsonb NOT NULL,
      UNIQUE (tenant_id, version)
    );
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_log EXECUTE FUNCTION refuse_change();

    -- Documents name their logo by its hash, so a logo stays for as long as they do.
    CREATE TABLE logos (
      tenant_id uuid NOT NULL REFERENCES tenants,
      sha256 text NOT NULL,
      bytes bytea NOT NULL,
      PRIMARY KEY (tenant_id, sha256)
    );
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON logos EXECUTE FUNCTION refuse_change();

    -- year is 0 in a series that never restarts. Nothing is issued yet while last_number < first_number.
    CREATE TABLE counters (
      tenant_id uuid NOT NULL,
      series text NOT NULL,
      year integer NOT NULL,
      first_number bigint NOT NULL,
      last_number bigint NOT NULL,
      PRIMARY KEY (tenant_id, series, year)
    ) WITH (fillfactor = 10);
  `;
}
