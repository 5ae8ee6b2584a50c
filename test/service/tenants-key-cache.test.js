import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { HolderCache } from '../../dist/src/tenants/holder-cache.js';

const HASHES = Array.from({ length: 1000 }, (_, index) => `key ${index}`);

let inForce, lookUp, cache;
beforeEach(() => {
  vi.useFakeTimers({ toFake: ['performance'] });
  inForce = new Set(HASHES);
  lookUp = vi.fn(async (hashes) =>
    hashes.filter((hash) => inForce.has(hash)).map((hash) => ({ hash, tenantId: hash })),
  );
  cache = new HolderCache(lookUp);
});
afterEach(() => vi.useRealTimers());

/** Every key sends one request, over the course of `seconds`. Returns those that were refused. */
async function round(seconds) {
  const refused = [];
  for (const hash of HASHES) {
    vi.advanceTimersByTime(seconds);
    if (!(await cache.get(hash))) refused.push(hash);
  }
  return refused;
}

test('a thousand keys that are each used now and then cost one query in two seconds', async () => {
  await round(10);
  lookUp.mockClear();
  expect([...(await round(10)), ...(await round(10))]).toEqual([]);
  expect(lookUp.mock.calls.length).toBeLessThanOrEqual(10);
});

test('a key that another instance revoked is refused within 5 s, also while refreshing fails', async () => {
  await round(1);
  inForce.delete('key 0');
  vi.advanceTimersByTime(1000);
  await round(3.9);
  expect(await cache.get('key 0')).toBeUndefined();
  lookUp.mockRejectedValue(new Error('The database is gone.'));
  vi.advanceTimersByTime(4900);
  await expect(cache.get('key 1')).rejects.toThrow('gone');
});

test('a look-up that began before a revocation is not remembered', async () => {
  const early = cache.get('key 0');
  inForce.delete('key 0');
  cache.forget('key 0');
  expect(await early).toBeDefined();
  expect(await cache.get('key 0')).toBeUndefined();
});
