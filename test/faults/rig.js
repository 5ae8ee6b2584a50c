import pg from 'pg';
import { afterAll, beforeAll, expect } from 'vitest';
import { bodyOf, createTenant, eventually } from '../support/api.js';
import { sql, startPostgres } from '../support/postgres.js';
import { startService } from '../support/service.js';

/** Under this correlation id, an asynchronous request stays queued until it is retried. */
export const HELD_BACK = { 'x-correlation-id': 'held-back', prefer: 'respond-async' };

/** The database refuses an invoice with these fields. */
export const UNSTORABLE = { orderReference: 'never stored' };
export const REFUSE_UNSTORABLE = `ALTER TABLE invoices ADD CHECK (order_reference <> '${UNSTORABLE.orderReference}')`;

/** What lets a test stop the service at a chosen point. It changes no data of a document or key. */
const HANDLES = `${REFUSE_UNSTORABLE};
  CREATE FUNCTION wait_for_test() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    -- A group that several tenants share must still give up. One that a tenant has for itself waits for the test.
    IF current_setting('lock_timeout')::interval > '1s' THEN SET LOCAL lock_timeout = 0; END IF;
    PERFORM pg_advisory_xact_lock_shared(hashtext(NEW.tenant_id::text)); RETURN NEW; END $$;
  CREATE TRIGGER wait_for_test BEFORE INSERT ON idempotency_keys
    FOR EACH ROW WHEN (NEW.invoice_id IS NOT NULL) EXECUTE FUNCTION wait_for_test();
  CREATE FUNCTION hold_back() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN NEW.run_at = now() + interval '1 hour'; RETURN NEW; END $$;
  CREATE TRIGGER hold_back BEFORE INSERT ON operations
    FOR EACH ROW WHEN (NEW.correlation_id = 'held-back') EXECUTE FUNCTION hold_back()`;

/** Instances of the service on one database. */
export class Site {
  instances = [];

  constructor(databaseUrl) {
    this.databaseUrl = databaseUrl;
  }

  sql(text, values) {
    return sql(this.databaseUrl, text, values);
  }

  /** Starts an instance for each set of options, all at the same moment. */
  async start(...optionsOfEach) {
    const started = await Promise.all(
      optionsOfEach.map((options) => startService({ databaseUrl: this.databaseUrl, ...options })),
    );
    if (this.instances.length === 0) await this.sql(HANDLES);
    this.instances.push(...started);
    return started;
  }

  /** A new tenant's API at each instance. */
  async newTenant(instances = this.instances) {
    const api = await createTenant(instances[0].url);
    return instances.map(({ url }) => Object.assign(api.at(url), { tenantId: api.tenantId }));
  }

  /** Makes the tenant's next transaction that binds a key stop in the middle of its write, holding the ledger lock. */
  stall({ tenantId }) {
    return this.hold('SELECT pg_advisory_xact_lock(hashtext($1))', [tenantId]);
  }

  lockLedger({ tenantId }) {
    return this.hold('SELECT FROM ledgers WHERE tenant_id = $1 FOR UPDATE', [tenantId]);
  }

  /** `reached` waits until a session stays blocked by the statement's locks, and gives its process id. */
  async hold(statement, values) {
    const client = new pg.Client(this.databaseUrl);
    await client.on('error', () => {}).connect();
    await client.query('BEGIN');
    await client.query(statement, values);
    const blocked = `SELECT pid FROM pg_locks WHERE NOT granted AND waitstart < clock_timestamp() - interval '150ms'
      AND pg_backend_pid() = ANY(pg_blocking_pids(pid))`;
    return {
      reached: () => eventually(async () => (await client.query(blocked)).rows[0]?.pid),
      release: () => client.end(),
    };
  }
}

/** A throwaway cluster for the enclosing suite. `site` has an instance for each set of options. */
export function useRig(...optionsOfEach) {
  const sites = [];
  const rig = {
    async newSite() {
      const site = new Site(await rig.cluster.createDatabase());
      sites.push(site);
      return site;
    },
  };
  beforeAll(async () => {
    // The instances of all sites run until the suite ends, each with a pool of its own.
    rig.cluster = await startPostgres({ settings: { max_connections: 300 } });
    rig.site = await rig.newSite();
    if (optionsOfEach.length > 0) await rig.site.start(...optionsOfEach);
  });
  afterAll(async () => {
    await Promise.all(sites.flatMap(({ instances }) => instances.map((instance) => instance.kill())));
    await rig.cluster?.stop();
  });
  return rig;
}

export async function expectDocuments(api, documents) {
  expect(bodyOf(await api.get('/v1/ledger/verify'))).toMatchObject({ ok: true, documents, problems: [] });
}

export function expectRetryLater(answer, status, code) {
  expect(bodyOf(answer, status).code).toBe(code);
  expect(Number(answer.headers.get('retry-after'))).toBeGreaterThanOrEqual(1);
}
