import { Injectable } from '@nestjs/common';
import { decodeHTMLStrict } from 'entities';
import { shopSetUp, type ShopSettings } from '../sales/connection/connection.dto.js';
import { Connections } from '../sales/connection/connections.js';
import { hasSignature, jsonIn } from '../sales/connection/shop-http.js';
import type { Delivery, Lead, ListPage, SaleSource, SetUpContext, SourceSpec, Span } from '../sales/source.js';
import { WooCommerceApi } from './api.js';
import { WooCommerceConnectionDto, type WooCommerceConnection, type WooCommerceSecrets } from './connection.js';
import { isDraft, observedSaleOf } from './observed-sale.js';
import { keyOf } from './order.js';

export const WOOCOMMERCE: SourceSpec = {
  name: 'woocommerce',
  title: 'WooCommerce',
  isShop: true,
  syncMinutes: 5,
  connectionDto: WooCommerceConnectionDto,
  connectionAnswer: 'ShopAnswer',
  connectionProblems: ['CONNECTION_FAILED', 'PRIVATE_TARGET'],
  signatureHeader: 'X-WC-Webhook-Signature',
};

const SECRETS = ['consumerKey', 'consumerSecret', 'webhookSecrets'] as const;

type Walk = Span & { page: number };

@Injectable()
export class WooCommerceSource implements SaleSource<ShopSettings, WooCommerceSecrets, Walk> {
  readonly spec = WOOCOMMERCE;

  constructor(
    private readonly api: WooCommerceApi,
    connections: Connections,
  ) {
    connections.add(this);
  }

  setUp(given: WooCommerceConnectionDto, { before }: SetUpContext<ShopSettings, WooCommerceSecrets>) {
    return shopSetUp(given, SECRETS, before, (secrets) => SECRETS.filter((name) => !secrets[name]));
  }

  async check(connection: WooCommerceConnection): Promise<WooCommerceSecrets> {
    return { ...connection.secrets, ...(await this.api.findAccess(connection)) };
  }

  /** WooCommerce switches a webhook off after seven failures in a row. A key that only reads cannot switch it on. */
  async webhookState(connection: WooCommerceConnection, url: string) {
    const path = url.slice(url.lastIndexOf('/v1/'));
    const webhooks = await this.api.webhooks(connection);
    const ours = webhooks.filter(
      (it) => it.delivery_url?.toLowerCase().includes(path) && it.topic.startsWith('order.'),
    );
    const topics = [...Map.groupBy(ours, ({ topic }) => topic).values()];
    if (topics.length === 0) return 'missing';
    return topics.every((each) => each.some(({ status }) => status === 'active')) ? 'active' : 'off';
  }

  isPing({ body }: Delivery): boolean {
    return body.length < 32 && /^webhook_id=\d+$/.test(body.toString());
  }

  /** WooCommerce decodes HTML entities in a secret before it signs. */
  isSigned({ secrets }: WooCommerceConnection, delivery: Delivery): boolean {
    return hasSignature(delivery, WOOCOMMERCE.signatureHeader, secrets.webhookSecrets.map(decodeHTMLStrict));
  }

  /** Two orders can share a delivery's id, so repeats are told by the order's state alone. */
  leadOf(_: WooCommerceConnection, { headers, body }: Delivery): Lead | undefined {
    if (!String(headers['x-wc-webhook-topic'] ?? 'order.').startsWith('order.')) return undefined;
    const { id } = (jsonIn(body) ?? {}) as { id?: unknown };
    return Number.isSafeInteger(id) ? { id: keyOf(id as number) } : undefined;
  }

  async observe(connection: WooCommerceConnection, { id }: Lead) {
    const order = await this.api.order(connection, id.replace(keyOf(''), ''));
    if (!order) return 'The shop has no such order. It may have been deleted.';
    if (isDraft(order)) return 'The order is a draft.';
    const [refunds = []] = await this.api.refundsOf(connection, [order]);
    return observedSaleOf(order, refunds, connection);
  }

  walkThrough(span: Span): Walk {
    return { ...span, page: 1 };
  }

  /** By id: an order that changes meanwhile keeps its place, so none slips between two pages. */
  async list(connection: WooCommerceConnection, walk: Walk): Promise<ListPage<Walk>> {
    const gmt = (instant: number) => new Date(instant).toISOString().slice(0, 19);
    const span = { modified_after: gmt(walk.start - 1000), before: gmt(walk.end), dates_are_gmt: 'true' };
    const { rows, hasMore } = await this.api.orders(connection, { ...span, orderby: 'id', order: 'asc' }, walk.page);
    const orders = rows.filter((order) => !isDraft(order));
    const refunds = await this.api.refundsOf(connection, orders);
    const listed = orders.map((order, at) => {
      try {
        const sale = observedSaleOf(order, refunds[at]!, connection);
        return { ...sale.objects[0]!, sale };
      } catch {
        // Looked at alone, it fails alone.
        return { id: keyOf(order.id), state: null };
      }
    });
    return { listed, walk: hasMore ? { ...walk, page: walk.page + 1 } : undefined };
  }
}
