import { ForwardOnly } from './forward-only.js';

export class KeysAndOperations1799000002000 extends ForwardOnly {
  protected readonly sql = `
    -- A key is bound once it has an invoice_id, and reserved while it has only an operation_id.
    -- "request" is the cleaned request as JSON; an alias has none. "answer" is kept unless it is the document itself.
    CREATE TABLE idempotency_keys (
      tenant_id uuid NOT NULL,
      invoice_id uuid,
      operation_id uuid,
      first_status smallint NOT NULL,
      key text COLLATE "C" NOT NULL,
      scope text COLLATE "C" NOT NULL,
      correlation_id text COLLATE "C",
      request text,
      answer text,
      CONSTRAINT idempotency_keys_once PRIMARY KEY (tenant_id, key, scope),
      CHECK (invoice_id IS NOT NULL OR operation_id IS NOT NULL)
    ) WITH (toast_tuple_target = 8160);
    CREATE INDEX idempotency_keys_reserved ON idempotency_keys (operation_id) WHERE invoice_id IS NULL;
    CREATE TRIGGER final BEFORE UPDATE OR DELETE ON idempotency_keys
      FOR EACH ROW WHEN (OLD.invoice_id IS NOT NULL) EXECUTE FUNCTION refuse_change();
    CREATE TRIGGER never_emptied BEFORE TRUNCATE ON idempotency_keys EXECUTE FUNCTION refuse_change();

    -- The attempt that bound a key is found through the key's correlation id, which spares issuing an index entry.
    CREATE TABLE attempts (
      tenant_id uuid NOT NULL,
      at timestamptz NOT NULL,
      place integer NOT NULL,
      bound_key boolean NOT NULL,
      key text COLLATE "C" NOT NULL,
      scope text COLLATE "C" NOT NULL,
      correlation_id text COLLATE "C" NOT NULL,
      api_key_name text NOT NULL,
      outcome text NOT NULL,
      problem_code text
    );
    CREATE INDEX attempts_key ON attempts (tenant_id, key) WHERE NOT bound_key;
    CREATE INDEX attempts_correlation ON attempts (tenant_id, correlation_id);
    CREATE INDEX attempts_age ON attempts USING brin (at);

    -- run_at is when a queued operation is due, or when a running one's lease ends.
    -- "lease" rises with every claim: only the worker that holds the latest may finish it.
    CREATE TABLE operations (
      id uuid PRIMARY KEY,
      tenant_id uuid NOT NULL,
      kind text COLLATE "C" NOT NULL,
      lane text COLLATE "C" NOT NULL,
      status text NOT NULL DEFAULT 'queued' CHECK (status IN ('queued', 'running', 'succeeded', 'failed')),
      payload json NOT NULL,
      correlation_id text NOT NULL,
      invoice_id uuid,
      lease integer NOT NULL DEFAULT 0,
      attempts integer NOT NULL DEFAULT 0,
      result json,
      problem json,
      run_at timestamptz NOT NULL DEFAULT now(),
      created_at timestamptz NOT NULL DEFAULT now(),
      finished_at timestamptz
    );
    CREATE INDEX operations_due ON operations (kind, run_at) WHERE status IN ('queued', 'running');
    CREATE INDEX operations_tenant ON operations (tenant_id, id);
    CREATE INDEX operations_unsettled ON operations (tenant_id, status, id) WHERE status <> 'succeeded';
  `;
}
