import { afterAll, beforeAll, expect, test } from 'vitest';
import { newTenant } from '../support/shared-service.js';
import { startShops } from './fake/server.js';
import { FakeShopify } from './fake/shopify.js';
import { FakeWooCommerce } from './fake/woocommerce.js';

let shops;
beforeAll(async () => {
  shops = await startShops();
});
afterAll(() => shops.stop());

test.each([FakeWooCommerce, FakeShopify])('by default, a shop at a private address is not called: %o', async (Shop) => {
  const [api, shop] = [await newTenant(), shops.open(Shop)];
  for (const url of [shop.url, shop.url.replace('http://127.0.0.1', 'https://localhost')]) {
    const { status, body } = await api.put(`/v1/${shop.source}`, { ...shop.connection, url });
    expect([status, body.code]).toEqual([422, 'PRIVATE_TARGET']);
  }
  expect(shop.calls).toEqual([]);
});
