import { expect, test } from 'vitest';
import { eventually } from '../support/api.js';
import { postgresBin, sql } from '../support/postgres.js';
import { FakeShopify } from './fake/shopify.js';
import { FakeWooCommerce } from './fake/woocommerce.js';
import { startWorld } from './harness.js';

const DAY_MS = 86_400_000;

// The regular sync also runs when the service starts, so a restart stands in for waiting.
test.skipIf(!postgresBin)('unasked, the first sync goes back to the start, and the next to the last', async () => {
  await using cleanUp = new AsyncDisposableStack();
  const world = cleanUp.adopt(await startWorld(), (it) => it.stop());
  const sellers = await Promise.all([FakeWooCommerce, FakeShopify].map((Shop) => world.open(Shop)));
  const syncedUntil = async ({ api, shop }) => (await api.get(`/v1/${shop.source}`)).body.syncedUntil;
  async function restartAndSync() {
    const before = await Promise.all(sellers.map(syncedUntil));
    await sql(world.databaseUrl, `UPDATE operations SET created_at = created_at - interval '5 min'`);
    await world.crash();
    await Promise.all(sellers.map((seller, at) => eventually(async () => (await syncedUntil(seller)) !== before[at])));
    return Promise.all(sellers.map(async (seller) => (await seller.documents()).length));
  }

  for (const { shop } of sellers) shop.sell({ at: Date.parse('2026-01-02T12:00Z') });
  expect(await restartAndSync()).toEqual([1, 1]);
  for (const { shop } of sellers) for (const at of [Date.now() - DAY_MS, Date.now()]) shop.sell({ at });
  // The order that claims to be from yesterday is left to the daily sweep.
  expect(await restartAndSync()).toEqual([2, 2]);
  await sql(world.databaseUrl, `UPDATE source_connections SET swept_at = swept_at - interval '1 day'`);
  expect(await restartAndSync()).toEqual([3, 3]);
});
