import { Injectable } from '@nestjs/common';
import { shopSetUp, type ShopSettings } from '../sales/connection/connection.dto.js';
import { Connections } from '../sales/connection/connections.js';
import { hasSignature, jsonIn } from '../sales/connection/shop-http.js';
import type { Delivery, Lead, ListPage, SaleSource, SetUpContext, SourceSpec, Span } from '../sales/source.js';
import { ShopifyApi } from './api.js';
import { ShopifyConnectionDto, storeUrlOf, type ShopifyConnection, type ShopifySecrets } from './connection.js';
import { observedSaleOf } from './observed-sale.js';
import { keyOf, type Order, type Page } from './order.js';
import { QUERIES, TOPICS } from './queries.js';

export const SHOPIFY: SourceSpec = {
  name: 'shopify',
  title: 'Shopify',
  isShop: true,
  syncMinutes: 5,
  connectionDto: ShopifyConnectionDto,
  connectionAnswer: 'ShopAnswer',
  connectionProblems: ['CONNECTION_FAILED', 'PRIVATE_TARGET'],
  signatureHeader: 'X-Shopify-Hmac-Sha256',
};

const SECRETS = ['clientId', 'clientSecret', 'accessToken', 'webhookSecrets'] as const;

type Walk = Span & { after?: string | null };
type Ids = { id?: unknown; order_id?: unknown; order_edit?: { order_id?: unknown } };

@Injectable()
export class ShopifySource implements SaleSource<ShopSettings, ShopifySecrets, Walk> {
  readonly spec = SHOPIFY;

  constructor(
    private readonly api: ShopifyApi,
    connections: Connections,
  ) {
    connections.add(this);
  }

  setUp(given: ShopifyConnectionDto, { before }: SetUpContext<ShopSettings, ShopifySecrets>) {
    const missingOf = (secrets: ShopifySecrets) =>
      secrets.accessToken ? [] : (['clientId', 'clientSecret'] as const).filter((name) => !secrets[name]);
    return shopSetUp({ ...given, url: storeUrlOf(given.url) }, SECRETS, before, missingOf);
  }

  async check(connection: ShopifyConnection): Promise<ShopifySecrets> {
    await this.api.check(connection);
    return connection.secrets;
  }

  /** Shopify deletes a subscription whose deliveries keep failing, so those that are missing are made again. */
  async webhookState(connection: ShopifyConnection, uri: string) {
    const { clientSecret, webhookSecrets } = connection.secrets;
    // Webhooks that were made by hand in the admin do not show in the API.
    if (!clientSecret) return webhookSecrets?.length ? undefined : 'missing';
    type Subscriptions = { webhookSubscriptions: Page<{ topic: string; uri: string }> };
    const { nodes } = (await this.api.query<Subscriptions>(connection, QUERIES.webhooks)).webhookSubscriptions;
    for (const topic of TOPICS) {
      if (nodes.some((it) => it.topic === topic && it.uri === uri)) continue;
      type Created = { webhookSubscriptionCreate: { userErrors: unknown[] } | null };
      const created = await this.api.query<Created>(connection, QUERIES.subscribe, { topic, uri });
      if (created.webhookSubscriptionCreate?.userErrors.length !== 0) return 'missing';
    }
    return 'active';
  }

  isSigned({ secrets: { clientSecret, webhookSecrets = [] } }: ShopifyConnection, delivery: Delivery): boolean {
    return hasSignature(delivery, SHOPIFY.signatureHeader, [
      ...(clientSecret ? [clientSecret] : []),
      ...webhookSecrets,
    ]);
  }

  leadOf({ livemode }: ShopifyConnection, { headers, body }: Delivery): Lead | undefined {
    const isOfOrder = /^(orders|refunds|order_transactions)\//.test(String(headers['x-shopify-topic'] ?? 'orders/'));
    if (!isOfOrder || (livemode && headers['x-shopify-test'] === 'true')) return undefined;
    const idIn = (json: unknown) => {
      const { id, order_id, order_edit } = (json ?? {}) as Ids;
      return order_edit?.order_id ?? order_id ?? id;
    };
    const read = idIn(jsonIn(body));
    // Reading numbers as text is slow, and only an id past 2^53 needs it.
    const id = String(typeof read === 'number' && !Number.isSafeInteger(read) ? idIn(jsonIn(body, asWritten)) : read);
    return /^\d{1,20}$/.test(id) ? { id: keyOf(id) } : undefined;
  }

  async observe(connection: ShopifyConnection, { id }: Lead) {
    const order = await this.api.order(connection, id);
    if (order) return observedSaleOf(order, connection);
    return 'Shopify does not show this order. One that is older than 60 days takes the scope read_all_orders.';
  }

  walkThrough(span: Span): Walk {
    return span;
  }

  async list(connection: ShopifyConnection, walk: Walk): Promise<ListPage<Walk>> {
    const query = `updated_at:>='${new Date(walk.start).toISOString().slice(0, 19)}Z'`;
    type Orders = { orders: Page<Pick<Order, 'id' | 'createdAt' | 'updatedAt'>> };
    const { orders } = await this.api.query<Orders>(connection, QUERIES.orders, { query, after: walk.after });
    const listed = orders.nodes
      .filter(({ createdAt }) => Date.parse(createdAt) < walk.end)
      .map(({ id, updatedAt }) => ({ id: keyOf(id), state: updatedAt }));
    return { listed, walk: orders.pageInfo?.hasNextPage ? { ...walk, after: orders.pageInfo.endCursor } : undefined };
  }
}

const asWritten = (_: string, value: unknown, context?: { source?: string }) =>
  typeof value === 'number' ? context?.source : value;
