import { FakeShopify } from '../../shops/fake/shopify.js';
import { FakeWooCommerce } from '../../shops/fake/woocommerce.js';
import { bodyOf, eventually, RECIPIENT } from '../../support/api.js';
import { ACCOUNT, ADMIN, byId, inMay, ISSUE, MAY, PUBLIC, READ, withBody } from '../roles.js';

/** `sale` and `event` name the ids of a sale that needs attention, and of its signed event. */
const routesOf = (source, sale, event) => ({
  [`PUT /v1/${source}`]: [ADMIN, (ids) => ({ body: ids[source] })],
  [`GET /v1/${source}`]: [ACCOUNT],
  [`POST /v1/${source}/webhook/{tenantId}`]: [PUBLIC, (ids) => ({ path: { tenantId: ids.tenant }, ...ids[event] })],
  [`GET /v1/${source}/sales`]: [READ],
  [`GET /v1/${source}/sales/{id}`]: [READ, byId(sale)],
  [`POST /v1/${source}/sales/{id}/retry`]: [ISSUE, byId(sale, { recipient: RECIPIENT })],
  [`POST /v1/${source}/sales/{id}/dismiss`]: [ISSUE, byId(sale)],
  [`POST /v1/${source}/sync`]: [ISSUE, withBody(MAY)],
  [`GET /v1/reports/${source}`]: [ACCOUNT, inMay],
});

export const ROUTES = {
  ...routesOf('stripe', 'sale', 'event'),
  ...routesOf('woocommerce', 'woocommerceSale', 'woocommerceEvent'),
  ...routesOf('shopify', 'shopifySale', 'shopifyEvent'),
};

/** Each shop has an order without tax, which needs attention. */
export async function furnish({ api }, { shops }) {
  const ids = {};
  for (const shop of [FakeWooCommerce, FakeShopify].map(shops.open)) {
    const { source } = shop;
    ids[source] = { ...shop.connection, startsOn: '2026-05-01' };
    const { webhookPath } = bodyOf(await api.put(`/v1/${source}`, ids[source]));
    shop.sell({ lines: [{ name: 'Tasse', cents: 999 }], shipping: null, at: Date.parse('2026-05-08T10:00:00Z') });
    const event = (ids[`${source}Event`] = shop.takeEvents().at(-1));
    bodyOf(await api.post(webhookPath, event.body, event.headers));
    const stuck = async () => (await api.all(`/v1/${source}/sales?status=needsAttention`))[0];
    ids[`${source}Sale`] = (await eventually(stuck)).id;
  }
  return ids;
}
