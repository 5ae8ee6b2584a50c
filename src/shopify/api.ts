import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { keyRefused, ShopHttp, unavailable } from '../sales/connection/shop-http.js';
import type { ShopifyConnection } from './connection.js';
import { numberIn, type Order, type Page } from './order.js';
import { API_VERSION, OPTIONAL_FIELDS, QUERIES } from './queries.js';

const SCOPES = ['orders', 'customers'];
/** A token is renewed when this share of its life is over. */
const TOKEN_USE = 0.9;

interface Answer<Data> {
  data?: Data | null;
  errors?: { message: string; path?: string[]; extensions?: { code?: string } }[] | string;
  extensions?: {
    cost?: { requestedQueryCost: number; throttleStatus: { currentlyAvailable: number; restoreRate: number } };
  };
}

/** Reads a store through Shopify's GraphQL Admin API. */
@Injectable()
export class ShopifyApi {
  private readonly tokens = new LRUCache<string, string, ShopifyConnection>({
    max: 1000,
    ttl: 3_600_000,
    ignoreFetchAbort: true,
    fetchMethod: async (_, __, { context, options }) => {
      const { token, seconds } = await this.grant(context);
      options.ttl = Math.ceil(seconds * 1000 * TOKEN_USE);
      return token;
    },
  });

  constructor(private readonly http: ShopHttp) {}

  check(connection: ShopifyConnection): Promise<unknown> {
    const credential = connection.secrets.accessToken ? 'accessToken' : 'clientSecret';
    // A token keeps the scopes that it was granted with.
    this.tokens.delete(tokenNameOf(connection));
    return this.http.trying(connection.settings, credential, () => this.query(connection, QUERIES.probe));
  }

  /** With all its lines. Undefined if Shopify does not show it. */
  async order(connection: ShopifyConnection, key: string): Promise<Order | undefined> {
    const id = `gid://shopify/Order/${numberIn(key)}`;
    const { order } = await this.query<{ order: Order | null }>(connection, QUERIES.order, { id });
    if (!order) return undefined;
    await this.complete(connection, QUERIES.moreLines, id, order.lineItems);
    for (const refund of order.refunds) {
      await this.complete(connection, QUERIES.moreRefundLines, refund.id, refund.refundLineItems);
    }
    return order;
  }

  async query<Data>(connection: ShopifyConnection, query: string, variables = {}, isRepeat = false): Promise<Data> {
    const { source, settings, secrets } = connection;
    const name = tokenNameOf(connection);
    const token = secrets.accessToken ?? (await this.tokens.forceFetch(name, { context: connection }));
    const { status, json } = await this.http.call(connection, {
      url: new URL(`${settings.url}/admin/api/${API_VERSION}/graphql.json`),
      headers: { 'content-type': 'application/json', 'x-shopify-access-token': token },
      body: JSON.stringify({ query, variables }),
      throttledFor,
    });
    if (status === 401 && !secrets.accessToken && !isRepeat) {
      if (this.tokens.peek(name) === token) this.tokens.delete(name);
      return this.query(connection, query, variables, true);
    }
    if (status === 401 || status === 403)
      throw keyRefused(source, 'Shopify refuses the token. Is the app still installed?');
    const { data, errors = [] } = (json ?? {}) as Answer<Data>;
    if (status !== 200 || !json || typeof errors === 'string') throw unavailable(source, notTheApi(status));
    const [error] = errors.filter(({ path }) => !(data && path?.some((field) => OPTIONAL_FIELDS.includes(field))));
    if (error?.extensions?.code === 'ACCESS_DENIED')
      throw keyRefused(source, `The app lacks a permission. ${wordsOf(error)}`);
    if (error || !data) throw unavailable(source, `Shopify could not answer. ${error ? wordsOf(error) : ''}`);
    return data;
  }

  private async complete<Node>(connection: ShopifyConnection, query: string, id: string, page: Page<Node>) {
    while (page.pageInfo?.hasNextPage) {
      const variables = { id, after: page.pageInfo.endCursor };
      const { owner } = await this.query<{ owner: { lines: Page<Node> } }>(connection, query, variables);
      page.nodes.push(...owner.lines.nodes);
      page.pageInfo = owner.lines.pageInfo;
    }
  }

  private async grant(connection: ShopifyConnection): Promise<{ token: string; seconds: number }> {
    const { source, settings, secrets } = connection;
    const form = {
      grant_type: 'client_credentials',
      client_id: secrets.clientId!,
      client_secret: secrets.clientSecret!,
    };
    const { status, json } = await this.http.call(connection, {
      url: new URL(`${settings.url}/admin/oauth/access_token`),
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: `${new URLSearchParams(form)}`,
    });
    const { access_token: token, expires_in: seconds, scope } = (json ?? {}) as Partial<Record<string, string>>;
    if (!token && ![400, 401, 403].includes(status)) throw unavailable(source, notTheApi(status));
    if (!token) {
      const cause = JSON.stringify(json ?? '').includes('shop_not_permitted')
        ? "The app must be made in the store's own organization."
        : "Check the client ID and secret, and that the app is installed and is of the store's own organization.";
      throw keyRefused(source, `Shopify gives no token. ${cause}`);
    }
    // A scope to write includes the one to read.
    const missing = SCOPES.filter(
      (name) => scope !== undefined && !new RegExp(`\\b(read|write)_${name}\\b`).test(scope),
    );
    if (missing.length > 0)
      throw keyRefused(source, `The app lacks the scope ${missing.map((it) => `read_${it}`).join(' and ')}.`);
    return { token, seconds: Number(seconds) || 3600 };
  }
}

const tokenNameOf = ({ tenantId, settings, secrets }: ShopifyConnection) =>
  [tenantId, settings.url, secrets.clientId, secrets.clientSecret].join(' ');

const notTheApi = (status: number) => `The address answered ${status}. It must be the store's https://….myshopify.com.`;

const wordsOf = ({ message }: { message: string }) => String(message).replace(/\p{C}/gu, ' ').slice(0, 300);

/** Until the bucket holds enough points for this query again. */
function throttledFor(json: unknown): number | undefined {
  const { errors, extensions } = (json ?? {}) as Answer<unknown>;
  if (!Array.isArray(errors) || !errors.some((error) => error.extensions?.code === 'THROTTLED')) return undefined;
  if (!extensions?.cost) return 1000;
  const { requestedQueryCost, throttleStatus } = extensions.cost;
  return Math.max((1000 * (requestedQueryCost - throttleStatus.currentlyAvailable)) / throttleStatus.restoreRate, 50);
}
