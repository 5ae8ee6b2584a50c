import { createHmac, randomBytes } from 'node:crypto';
import { FakeShop, USUAL_ORDER } from './server.js';

const iso = (instant = Date.now()) => `${new Date(instant).toISOString().slice(0, 19)}Z`;
const sum = (rows, valueOf) => rows.reduce((total, row) => total + valueOf(row), 0);
const numberOf = ({ id }) => id.split('/').at(-1);
export const money = (cents) => ({ presentmentMoney: { amount: String(cents / 100) } });
const centsOf = (bag) => Math.round(100 * (bag?.presentmentMoney.amount ?? 0));
const taxOf = ({ taxLines }) => sum(taxLines, ({ priceSet }) => centsOf(priceSet));
const COST = { requestedQueryCost: 400, throttleStatus: { currentlyAvailable: 395, restoreRate: 100 } };

/** The part of Shopify's Admin API that invoicing uses. It tells queries apart by their names. */
export class FakeShopify extends FakeShop {
  source = 'shopify';
  clientId = randomBytes(16).toString('hex');
  clientSecret = `shpss_${randomBytes(16).toString('hex')}`;
  scope = 'read_orders,read_customers';
  /** Those that have not expired. */
  tokens = new Set();
  subscriptions = [];
  /** Asked before each query. It may give an entry of `errors`. */
  error = () => undefined;
  // Past 2^53, where a JSON number loses digits.
  lastId = 820982911946154500n;

  get connection() {
    return { url: this.url, clientId: this.clientId, clientSecret: this.clientSecret };
  }

  keyOf = (order) => `shopify:${numberOf(order)}`;
  totalOf = (order) => centsOf(order.totalPriceSet);
  id = (kind) => `gid://shopify/${kind}/${++this.lastId}`;

  sell(wishes = {}) {
    const {
      lines,
      shipping,
      buyer,
      currency,
      paid,
      net,
      at,
      giftCard = 0,
      tip = 0,
      ...more
    } = { ...USUAL_ORDER, ...wishes };
    const tips = tip ? [{ name: 'Tip', cents: tip, isShipped: false }] : [];
    const shippingLine = shipping && {
      id: this.id('ShippingLine'),
      title: 'Versand',
      isRemoved: false,
      discountedPriceSet: money(shipping.cents),
      taxLines: (shipping.shares ?? [shipping]).flatMap(({ cents, rate }) => taxLinesOf(cents, rate, net)),
    };
    const order = {
      id: this.id('Order'),
      name: `#${1001 + this.orders.size}`,
      poNumber: null,
      test: false,
      email: 'erika@example.com',
      createdAt: iso(at),
      cancelledAt: null,
      displayFinancialStatus: 'PENDING',
      displayFulfillmentStatus: 'UNFULFILLED',
      currencyCode: 'EUR',
      presentmentCurrencyCode: currency,
      taxesIncluded: !net,
      taxExempt: false,
      dutiesIncluded: false,
      totalTipReceivedSet: money(tip),
      originalTotalDutiesSet: null,
      additionalFees: [],
      billingAddress: addressOf(buyer),
      shippingAddress: addressOf(more.shipTo ?? buyer),
      customer: { taxSettings: { taxId: buyer.vatId ?? null } },
      purchasingEntity: null,
      paymentTerms: null,
      fulfillments: [],
      transactions: [],
      lineItems: { nodes: [...lines, ...tips].map((line) => this.line(line, net)) },
      shippingLines: { nodes: shippingLine ? [shippingLine] : [] },
      refunds: [],
      ...more.fields,
    };
    this.orders.set(order.id, order);
    if (giftCard) order.transactions.push(this.transaction('SALE', giftCard, { gateway: 'gift_card', at }));
    this.change(order, {}, 'orders/create', at);
    return paid ? this.pay(order, { gateway: more.gateway, at }) : order;
  }

  line({ name, cents, quantity = 1, discount = 0, rate, isGiftCard = false, isShipped = !isGiftCard }, net) {
    return {
      id: this.id('LineItem'),
      name,
      sku: null,
      quantity,
      currentQuantity: quantity,
      isGiftCard,
      requiresShipping: isShipped,
      originalUnitPriceSet: money(cents),
      discountAllocations: discount ? [{ allocatedAmountSet: money(discount) }] : [],
      taxLines: taxLinesOf(cents * quantity - discount, rate, net),
    };
  }

  transaction(kind, cents, { gateway = 'shopify_payments', status = 'SUCCESS', at } = {}) {
    const when = { createdAt: iso(at), processedAt: iso(at) };
    const manualPaymentGateway = gateway === 'manual';
    return {
      id: this.id('OrderTransaction'),
      kind,
      status,
      gateway,
      manualPaymentGateway,
      ...when,
      amountSet: money(cents),
    };
  }

  change(order, fields = {}, topic = 'orders/updated', at) {
    Object.assign(order, fields);
    const added = (line) => (order.taxesIncluded ? 0 : taxOf(line));
    const lines = order.lineItems.nodes.map((line) => ({ ...line, gross: priceOf(line) + added(line) }));
    const rest =
      sum(order.shippingLines.nodes, (line) => centsOf(line.discountedPriceSet) + added(line)) +
      sum(order.additionalFees, ({ price }) => centsOf(price)) +
      centsOf(order.originalTotalDutiesSet);
    const total = rest + sum(lines, ({ gross }) => gross);
    const inShop = order.presentmentCurrencyCode === 'EUR' ? total : Math.round(total * 0.8);
    order.totalPriceSet = { ...money(total), shopMoney: money(inShop).presentmentMoney };
    order.currentTotalPriceSet = money(
      rest + sum(lines, (it) => Math.round((it.gross * it.currentQuantity) / it.quantity)),
    );
    // Each change has a second of its own.
    order.updatedAt = iso(Math.max(at ?? Date.now(), Date.parse(order.updatedAt ?? 0) + 1000));
    const id = numberOf(order);
    const bodies = {
      'refunds/create': `{"id":1,"order_id":${id}}`,
      'orders/edited': `{"order_edit":{"id":1,"order_id":${id}}}`,
    };
    this.events.push(this.signed(bodies[topic] ?? `{"id":${id}}`, topic));
    return order;
  }

  signed(body, topic = 'orders/updated') {
    const signature = createHmac('sha256', this.clientSecret).update(body).digest('base64');
    return { body, headers: { 'x-shopify-topic': topic, 'x-shopify-hmac-sha256': signature } };
  }

  pay(order, options = { gateway: 'manual' }) {
    const paid = sum(order.transactions, (it) => (it.kind === 'SALE' ? centsOf(it.amountSet) : 0));
    order.transactions.push(this.transaction('SALE', this.totalOf(order) - paid, options));
    return this.change(order, { displayFinancialStatus: 'PAID' }, 'orders/paid', options.at);
  }

  fulfil = (order) =>
    this.change(order, {
      displayFulfillmentStatus: 'FULFILLED',
      fulfillments: [{ status: 'SUCCESS', createdAt: iso() }],
    });

  move = (order, buyer) => this.change(order, { billingAddress: addressOf(buyer), shippingAddress: addressOf(buyer) });

  cancel(order) {
    order.cancelledAt = iso();
    order.lineItems.nodes.forEach((line, at) => line.currentQuantity > 0 && this.removeLine(order, at));
    return this.change(order, {}, 'orders/cancelled');
  }

  addLine(order, line) {
    order.lineItems.nodes.push(this.line(line, !order.taxesIncluded));
    return this.change(order, {}, 'orders/edited');
  }

  removeLine(order, line, quantity = order.lineItems.nodes[line].currentQuantity) {
    this.refund(order, { line, quantity, cents: 0 });
  }

  /** Of some `cents`, or of `quantity` units of the line with the index `line`. Gives its amount. */
  refund(order, { cents, line, quantity = 1, shipping, status, toGiftCard = 0 }) {
    const sold = order.lineItems.nodes[line];
    const share = (amount) => money(Math.round((amount * quantity) / sold.quantity));
    const lines = sold
      ? [{ quantity, lineItem: { id: sold.id }, subtotalSet: share(priceOf(sold)), totalTaxSet: share(taxOf(sold)) }]
      : [];
    if (sold) sold.currentQuantity -= quantity;
    // Shipping is reported net here, the less obvious of the two readings.
    const shipped = (shipping ? order.shippingLines.nodes : []).map((it) => ({
      shippingLine: { id: it.id },
      subtotalAmountSet: money(centsOf(it.discountedPriceSet) - (order.taxesIncluded ? taxOf(it) : 0)),
      taxAmountSet: money(taxOf(it)),
    }));
    cents ??=
      sum(lines, (it) => centsOf(it.subtotalSet) + (order.taxesIncluded ? 0 : centsOf(it.totalTaxSet))) +
      sum(shipped, (it) => centsOf(it.subtotalAmountSet) + centsOf(it.taxAmountSet));
    const transactions = [
      this.transaction('REFUND', cents - toGiftCard, { status }),
      this.transaction('REFUND', toGiftCard, { gateway: 'gift_card' }),
    ].filter(({ amountSet }) => centsOf(amountSet) > 0);
    order.transactions.push(...transactions);
    order.refunds.push({
      id: this.id('Refund'),
      createdAt: iso(),
      refundLineItems: { nodes: lines },
      refundShippingLines: { nodes: shipped },
      transactions: { nodes: transactions },
    });
    this.change(order, {}, 'refunds/create');
    return cents;
  }

  answer({ path, headers, body }) {
    if (path === '/admin/oauth/access_token') return this.grant(new URLSearchParams(body));
    if (path !== '/admin/api/2026-10/graphql.json') return [404, { errors: 'Not Found' }];
    if (!this.tokens.has(headers['x-shopify-access-token'])) return [401, { errors: '[API] Invalid API key' }];
    const { query, variables } = JSON.parse(body);
    const error = this.error();
    if (error && !error.path) return [200, { errors: [error], extensions: { cost: COST } }];
    return [200, { data: this.dataOf(query, variables), errors: error && [error] }];
  }

  grant(form) {
    if (form.get('client_id') !== this.clientId || form.get('client_secret') !== this.clientSecret) {
      return [400, { error: 'invalid_client' }];
    }
    const token = `shpat_${randomBytes(16).toString('hex')}`;
    this.tokens.add(token);
    return [200, { access_token: token, scope: this.scope, expires_in: 86_399 }];
  }

  dataOf(query, { id, after, topic, uri, query: search }) {
    const page = (field, nodes) => {
      const end = Number(after ?? 0) + Number(new RegExp(`${field}\\(first: (\\d+)`).exec(query)[1]);
      const pageInfo = { hasNextPage: end < nodes.length, endCursor: String(end) };
      return { pageInfo, nodes: nodes.slice(Number(after ?? 0), end) };
    };
    const order = this.orders.get(id);
    const all = () => [...this.orders.values()];
    const shown = (refund) => ({ ...refund, refundLineItems: page('refundLineItems', refund.refundLineItems.nodes) });
    return {
      Order: () => ({
        order: order
          ? { ...order, lineItems: page('lineItems', order.lineItems.nodes), refunds: order.refunds.map(shown) }
          : null,
      }),
      MoreLines: () => ({ owner: { lines: page('lineItems', order.lineItems.nodes) } }),
      MoreRefundLines: () => {
        const refund = all()
          .flatMap(({ refunds }) => refunds)
          .find((it) => it.id === id);
        return { owner: { lines: shown(refund).refundLineItems } };
      },
      Orders: () => {
        const since = /^updated_at:>='(.+)'$/.exec(search)[1];
        const changed = all()
          .filter((it) => it.updatedAt >= since)
          .sort((a, b) => a.updatedAt.localeCompare(b.updatedAt));
        return {
          orders: page(
            'orders',
            changed.map(({ id, createdAt, updatedAt }) => ({ id, createdAt, updatedAt })),
          ),
        };
      },
      Probe: () => ({ orders: { nodes: [] } }),
      Webhooks: () => ({ webhookSubscriptions: { nodes: this.subscriptions } }),
      Subscribe: () => ({ webhookSubscriptionCreate: { userErrors: this.subscribe(topic, uri) } }),
    }[/^\w+ (\w+)/.exec(query)[1]]();
  }

  /** Gives the `userErrors`. */
  subscribe(topic, uri) {
    this.subscriptions.push({ topic, uri });
    return [];
  }
}

const priceOf = (line) =>
  centsOf(line.originalUnitPriceSet) * line.quantity -
  sum(line.discountAllocations, (it) => centsOf(it.allocatedAmountSet));

function taxLinesOf(cents, rate, net) {
  const tax = Math.round((cents * rate) / (net ? 100 : 100 + rate));
  return rate ? [{ ratePercentage: rate, channelLiable: false, priceSet: money(tax) }] : [];
}

function addressOf({ name, company = null, street = null, postcode = null, city = null, region = null, country }) {
  return {
    name,
    company,
    address1: street,
    address2: null,
    zip: postcode,
    city,
    provinceCode: region,
    countryCodeV2: country,
  };
}
