import { Injectable } from '@nestjs/common';
import { connectionFailed, keyRefused, ShopHttp, unavailable, type ShopReply } from '../sales/connection/shop-http.js';
import type { Access, WooCommerceConnection } from './connection.js';
import type { Order, Refund, Webhook } from './order.js';

export const PAGE_SIZE = 100;
/** Unrounded amounts, which add up where the rounded ones do not. */
const EXACT = { dp: '6' };
const WAYS: Access[] = [{}, { keyInQuery: true }, { routeInQuery: true }, { keyInQuery: true, routeInQuery: true }];

type Query = Record<string, string>;

/** Reads a shop through WooCommerce's REST API. */
@Injectable()
export class WooCommerceApi {
  constructor(private readonly http: ShopHttp) {}

  /** Tries the ways in which hosts let the API be reached, and refuses if none shows the orders. */
  findAccess(connection: WooCommerceConnection): Promise<Access> {
    return this.http.trying(connection.settings, 'consumerKey', async () => {
      const replies: ShopReply[] = [];
      for (const way of WAYS) {
        // The key goes into a URL, where logs keep it, only if the header has been refused.
        if (way.keyInQuery && !isRefusal(replies.at(-1)!)) continue;
        const access = { keyInQuery: false, routeInQuery: false, ...way };
        const secrets = { ...connection.secrets, ...access };
        const reply = await this.get({ ...connection, secrets }, 'orders', { per_page: '1' });
        if (reply.status === 200 && Array.isArray(reply.json)) return access;
        replies.push(reply);
      }
      const refusal = replies.find(isRefusal);
      if (refusal) throw faultOf(connection, refusal);
      const movedTo = URL.parse(replies[0]!.headers.location ?? '')?.origin;
      const cause = movedTo ? `It redirects to ${movedTo}. Enter that address.` : `It answered ${replies[0]!.status}.`;
      throw connectionFailed('url', `WooCommerce's REST API is not at this address. ${cause}`);
    });
  }

  /** Undefined for one that is deleted for good. */
  async order(connection: WooCommerceConnection, id: string): Promise<Order | undefined> {
    const reply = await this.get(connection, `orders/${id}`, EXACT);
    const json = reply.json as Partial<Order & { code: string }> | null | undefined;
    if (reply.status === 404 && json?.code?.endsWith('_invalid_id')) return undefined;
    if (reply.status !== 200 || !json?.id) throw faultOf(connection, reply);
    return json as Order;
  }

  orders(connection: WooCommerceConnection, query: Query, page: number) {
    return this.page<Order>(connection, 'orders', { ...query, ...EXACT }, page);
  }

  /** The refunds of many orders take one call, from WooCommerce 9.0 on. */
  async refundsOf(connection: WooCommerceConnection, orders: Order[]): Promise<Refund[][]> {
    const idsOf = ({ refunds = [] }: Order) => refunds.map(({ id }) => id);
    const found = new Map<number, Refund>();
    const wanted = orders.filter((order) => idsOf(order).length > 0).length > 1 ? orders.flatMap(idsOf) : [];
    for (let at = 0; at < wanted.length; at += PAGE_SIZE) {
      const query = { include: wanted.slice(at, at + PAGE_SIZE).join(), per_page: `${PAGE_SIZE}`, ...EXACT };
      const { json } = await this.get(connection, 'refunds', query);
      if (Array.isArray(json)) for (const refund of json as Refund[]) found.set(refund.id, refund);
    }
    const refunds: Refund[][] = [];
    for (const order of orders) {
      const known = idsOf(order).flatMap((id) => found.get(id) ?? []);
      const isWhole = known.length === idsOf(order).length;
      refunds.push(isWhole ? known : await this.all(connection, `orders/${order.id}/refunds`, EXACT));
    }
    return refunds;
  }

  webhooks(connection: WooCommerceConnection): Promise<Webhook[]> {
    return this.all(connection, 'webhooks', {});
  }

  private async all<Row>(connection: WooCommerceConnection, path: string, query: Query): Promise<Row[]> {
    const all: Row[] = [];
    for (let page = 1; page <= PAGE_SIZE; page++) {
      const { rows, hasMore } = await this.page<Row>(connection, path, query, page);
      all.push(...rows);
      if (!hasMore) break;
    }
    return all;
  }

  private async page<Row>(connection: WooCommerceConnection, path: string, query: Query, page: number) {
    const reply = await this.get(connection, path, { ...query, per_page: `${PAGE_SIZE}`, page: `${page}` });
    if (reply.status !== 200 || !Array.isArray(reply.json)) throw faultOf(connection, reply);
    const rows = reply.json as Row[];
    const pages = Number(reply.headers['x-wp-totalpages']);
    return { rows, hasMore: Number.isNaN(pages) ? rows.length === PAGE_SIZE : page < pages };
  }

  private get(connection: WooCommerceConnection, path: string, query: Query): Promise<ShopReply> {
    const { consumerKey, consumerSecret, keyInQuery, routeInQuery } = connection.secrets;
    const url = new URL(`${connection.settings.url}/${routeInQuery ? '' : `wp-json/wc/v3/${path}`}`);
    url.search = `${new URLSearchParams({
      ...(routeInQuery && { rest_route: `/wc/v3/${path}` }),
      ...query,
      ...(keyInQuery && { consumer_key: consumerKey, consumer_secret: consumerSecret }),
    })}`;
    const authorization = `Basic ${btoa(`${consumerKey}:${consumerSecret}`)}`;
    return this.http.call(connection, {
      url,
      headers: { 'cache-control': 'no-cache', ...(!keyInQuery && { authorization }) },
    });
  }
}

const isRefusal = ({ status }: ShopReply) => status === 401 || status === 403;

/** In our own words, since the shop's may quote the key. */
function faultOf({ source }: WooCommerceConnection, reply: ShopReply) {
  if (!isRefusal(reply))
    return unavailable(source, `The shop answered ${reply.status}, and not with what was asked for.`);
  const detail = reply.json
    ? 'The shop refuses the key: it is wrong or revoked, lacks the permission "Read", or its user may not see orders.'
    : `Something in front of WooCommerce, such as a firewall or a password, answered ${reply.status}.`;
  return keyRefused(source, detail);
}
