import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect } from 'vitest';
import { eventually, line, sale } from '../support/api.js';
import { expectDocuments } from './rig.js';

const SEED = Number(process.env.SEED ?? 20260502);
const CALLERS = 24;
export const STORM_TIMEOUT_MS = 180_000;

const KINDS = {
  valid: { fields: {} },
  malformed: { fields: { note: 7 }, status: 400 },
  unlawful: { fields: { expectedGrossCents: 1 }, status: 422 },
};

const WAYS = {
  body: (api, request) => api.post('/v1/invoices', request),
  header: (api, { idempotencyKey, ...data }) => api.post('/v1/invoices', data, { 'idempotency-key': idempotencyKey }),
  async: (api, request) => api.post('/v1/invoices', request, { prefer: 'respond-async' }),
  async batch(api, request) {
    const answer = await api.post('/v1/invoices/batch', { invoices: [request] });
    const [entry] = answer.body.results ?? [];
    return entry ? { status: entry.status, body: entry.invoice ?? entry.problem } : answer;
  },
};

const plannedSale = (tenants) =>
  fc.record({
    tenant: fc.nat(tenants - 1),
    kind: fc.constantFrom(...Array(10).fill('valid'), 'malformed', 'unlawful'),
    issueDate: fc.constantFrom('2025-12-31', '2026-05-02'),
    euros: fc.integer({ min: 1, max: 5000 }),
    firstInstance: fc.nat(1),
    ways: fc.array(fc.constantFrom('body', 'body', 'body', ...Object.keys(WAYS)), { minLength: 2, maxLength: 4 }),
  });

/** Sends seeded sales to two instances, each several times at once, and each again until it has an answer. */
export class Storm {
  /** How many sales have an answer. */
  progress = 0;
  /** How often a request had to be sent again. */
  setbacks = 0;
  #answers = [];
  #deadline = Date.now() + STORM_TIMEOUT_MS;

  /** `apiAt(instance, tenant)` gives a tenant's API at the present address of instance 0 or 1. */
  constructor(count, apiAt, tenants = 1) {
    this.tenants = tenants;
    this.apiAt = apiAt;
    this.count = count;
  }

  /** Causes each fault once its share of the sales is answered. The sales after the next share wait until it is over. */
  async run(faults) {
    const planned = await fc.sample(plannedSale(this.tenants), { seed: SEED, numRuns: this.count, unbiased: true });
    this.sales = planned.map((one, index) => ({ ...one, key: `sale-${index}` }));
    const queue = this.sales.entries();
    const copies = [];
    let released = 0;
    const call = async () => {
      for (const [index, planned] of queue) {
        await this.#until(() => index < released);
        const sent = planned.ways.map((way, copy) => this.#send(planned, way, planned.firstInstance + copy));
        copies.push(...sent);
        await Promise.race(sent);
        this.progress++;
      }
    };
    const disturb = async () => {
      for (const [index, [share, fault]] of faults.entries()) {
        released = (faults[index + 1]?.[0] ?? 0.95) * this.sales.length;
        await this.#until(() => this.progress >= share * this.sales.length - CALLERS);
        await fault();
      }
      released = Infinity;
    };
    await Promise.all([disturb(), ...Array.from({ length: CALLERS }, call)]);
    await Promise.all(copies);
  }

  /** Compares the books with the plan and with every answer that was given. */
  async expectExactlyOnce() {
    for (let tenant = 0; tenant < this.tenants; tenant++) await this.#expectOf(tenant);
  }

  async #expectOf(tenant) {
    const api = this.apiAt(0, tenant);
    const isOwn = (entry) => entry.tenant === tenant;
    const unsettled = (status) => api.all(`/v1/operations?status=${status}`);
    await eventually(async () => (await unsettled('running')).length + (await unsettled('queued')).length === 0);
    const invoices = await api.all('/v1/invoices');
    const valid = this.sales.filter(isOwn).filter(({ kind }) => kind === 'valid');
    expect(invoices.map(({ idempotencyKey, totals }) => `${idempotencyKey} ${totals.grossCents}`).sort()).toEqual(
      valid.map(({ key, euros }) => `${key} ${euros * 119}`).sort(),
    );

    const counters = { 2025: 0, 2026: 0 };
    for (const [index, { position, number, issueDate }] of invoices.entries()) {
      const year = issueDate.slice(0, 4);
      expect([position, number]).toEqual([index + 1, `RE-${year}-${++counters[year]}`]);
    }

    const stored = new Map(invoices.map((invoice) => [invoice.idempotencyKey, invoice]));
    const operations = new Map((await api.all('/v1/operations')).map((operation) => [operation.id, operation]));
    for (const { key, kind, status, body } of this.#answers.filter(isOwn)) {
      const { id, number, hash } = stored.get(key) ?? {};
      if (status === 202) {
        const { status: ending, invoiceId } = operations.get(body.operationId);
        expect([key, ending, invoiceId]).toEqual([key, kind === 'valid' ? 'succeeded' : 'failed', id]);
      } else if (kind === 'valid') {
        expect([key, body.id, body.number, body.hash, body.idempotencyMismatch]).toEqual([
          key,
          id,
          number,
          hash,
          false,
        ]);
      } else {
        expect([key, status]).toEqual([key, KINDS[kind].status]);
      }
    }
    await expectDocuments(api, valid.length);
  }

  async #send({ tenant, key, kind, issueDate, euros }, way, firstInstance) {
    const lines = [line({ unitPriceCents: euros * 100 })];
    const request = sale({ idempotencyKey: key, issueDate, lines, ...KINDS[kind].fields });
    for (let instance = firstInstance; Date.now() < this.#deadline; instance++) {
      const { status, body } = await WAYS[way](this.apiAt(instance % 2, tenant), request).catch(() => ({}));
      if (status && status !== 503 && body.code !== 'IDEMPOTENCY_KEY_IN_FLIGHT') {
        return void this.#answers.push({ tenant, key, kind, status, body });
      }
      this.setbacks++;
      await sleep(250);
    }
  }

  async #until(isSo) {
    while (!isSo()) {
      if (Date.now() > this.#deadline) throw new Error(`The service did not resume after ${this.progress} sales.`);
      await sleep(10);
    }
  }
}
