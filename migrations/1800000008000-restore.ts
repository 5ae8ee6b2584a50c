import { ForwardOnly } from './forward-only.js';

export class Restore1800000008000 extends ForwardOnly {
  protected readonly sql = `
    ALTER TABLE tenants ADD hold jsonb, ADD losses jsonb NOT NULL DEFAULT '[]';
    CREATE INDEX tenants_held ON tenants (id) WHERE hold IS NOT NULL;

    -- Runs of numbers whose documents left the house, and were lost when the database was set back.
    CREATE TABLE lost_numbers (
      tenant_id uuid NOT NULL REFERENCES tenants,
      series text COLLATE "C" NOT NULL,
      year integer NOT NULL,
      first_value bigint NOT NULL,
      last_value bigint NOT NULL,
      first_number text NOT NULL,
      last_number text NOT NULL,
      lost_since timestamptz NOT NULL,
      recorded_at timestamptz NOT NULL,
      actor text NOT NULL,
      reason text NOT NULL,
      PRIMARY KEY (tenant_id, series, year, first_value)
    );
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON lost_numbers EXECUTE FUNCTION refuse_change();

    -- One row, which says where the service last found these tables. A copy that was loaded elsewhere differs from it.
    CREATE TABLE whereabouts (
      only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
      lineage uuid NOT NULL DEFAULT gen_random_uuid(),
      cluster text NOT NULL,
      major integer NOT NULL,
      timeline bigint NOT NULL,
      table_oid bigint NOT NULL,
      held_at timestamptz
    );
  `;
}
