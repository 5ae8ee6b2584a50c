import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { bodyOf, line, sale } from '../support/api.js';

export const batchOf = (count, fields) => ({ invoices: Array.from({ length: count }, () => sale(fields)) });

/** Fields that make an invoice take about 20 kB. */
export const BULKY = {
  lines: Array.from({ length: 10 }, () => line({ description: randomBytes(450).toString('hex') })),
};

/** Issues on four connections until it is stopped. `issued` holds the answered invoices, `refused` the other statuses. */
export function keepIssuing(api) {
  const [issued, refused] = [[], []];
  let isStopped = false;
  const clients = Array.from({ length: 4 }, async () => {
    while (!isStopped) {
      const { status, body } = await api.post('/v1/invoices', sale());
      if (status === 201) issued.push(body);
      else refused.push(status);
      await sleep(20);
    }
  });
  return { issued, refused, stop: () => ((isStopped = true), Promise.all(clients)) };
}

/** The books verify, have no gap, and hold each of `answered` as it was answered. Returns all documents. */
export async function expectWholeBooks(api, answered) {
  const stored = await api.all('/v1/invoices');
  expect(stored.map(({ number }) => number)).toEqual(stored.map((_, index) => `RE-2026-${index + 1}`));
  expect(answered.filter(({ position, hash }) => stored[position - 1]?.hash !== hash)).toEqual([]);
  expect(bodyOf(await api.get('/v1/ledger/verify'))).toMatchObject({ ok: true, documents: stored.length });
  return stored;
}
