import { createHmac, randomBytes } from 'node:crypto';
import { FakeShop, USUAL_ORDER } from './server.js';

const gmt = (instant) => new Date(instant).toISOString().slice(0, 19);
const exact = (cents) => (cents / 100).toFixed(6);
const sum = (rows, valueOf) => rows.reduce((total, row) => total + valueOf(row), 0);
const grossOf = (line) => Math.round(100 * (Number(line.total) + Number(line.total_tax)));
const metaOf = (fields = {}) => Object.entries(fields).map(([key, value], id) => ({ id, key, value }));
const refused = (status, code) => [status, { code, message: 'Sorry.', data: { status } }];

/** The part of WooCommerce's REST API that invoicing reads. Amounts are as `dp=6` shows them. */
export class FakeWooCommerce extends FakeShop {
  source = 'woocommerce';
  consumerKey = `ck_${randomBytes(20).toString('hex')}`;
  consumerSecret = `cs_${randomBytes(20).toString('hex')}`;
  webhookSecret = randomBytes(16).toString('hex');
  refunds = new Map();
  webhooks = [];
  /** What some hosts and older versions do. */
  quirks = { dropsHeader: false, plainLinks: false, lacksRefundList: false };
  lastId = 0;

  get connection() {
    const { url, consumerKey, consumerSecret, webhookSecret } = this;
    return { url, consumerKey, consumerSecret, webhookSecrets: [webhookSecret] };
  }

  keyOf = ({ id }) => `woocommerce:${id}`;
  totalOf = (order) => Math.round(100 * order.total);

  sell(wishes = {}) {
    const {
      lines,
      shipping,
      fees = [],
      buyer,
      currency,
      paid,
      net,
      at = Date.now(),
      ...more
    } = { ...USUAL_ORDER, ...wishes };
    const id = ++this.lastId;
    const order = {
      id,
      number: String(1000 + id),
      order_key: `wc_order_${randomBytes(6).toString('hex')}`,
      status: paid ? 'processing' : 'on-hold',
      currency,
      prices_include_tax: !net,
      billing: contactOf(buyer),
      shipping: contactOf(more.shipTo ?? buyer),
      payment_method: more.gateway ?? 'bacs',
      transaction_id: '',
      date_created_gmt: gmt(at),
      date_paid_gmt: paid ? gmt(at) : null,
      date_completed_gmt: null,
      meta_data: metaOf({ is_vat_exempt: 'no', ...more.meta, ...(buyer.vatId && { _billing_vat_id: buyer.vatId }) }),
      line_items: lines.map((line) => this.line(line, net)),
      shipping_lines: shipping ? [{ ...this.line(shipping, net), method_title: 'Versand', quantity: undefined }] : [],
      fee_lines: fees.map((fee) => ({ ...this.line(fee, net), quantity: undefined })),
      gift_cards: more.giftCard ? [{ id: 1, amount: more.giftCard / 100 }] : [],
      refunds: [],
    };
    this.orders.set(id, order);
    return this.change(order, {}, 'order.created', at);
  }

  /** Rates are their own ids. */
  line({ name, cents, quantity = 1, discount = 0, rate, meta }, net) {
    const netOf = (amount) => (net || !rate ? amount : (amount * 100) / (100 + rate));
    const [subtotal, total] = [netOf(cents * quantity), netOf(cents * quantity - discount)];
    const taxOf = (amount) => (amount * (rate ?? 0)) / 100;
    return {
      id: ++this.lastId,
      name,
      quantity,
      subtotal: exact(subtotal),
      subtotal_tax: exact(Math.round(taxOf(subtotal))),
      total: exact(total),
      total_tax: exact(Math.round(taxOf(total))),
      taxes: rate ? [{ id: rate, total: exact(taxOf(total)) }] : [],
      meta_data: metaOf(meta),
    };
  }

  change(order, fields = {}, topic = 'order.updated', at = Date.now()) {
    Object.assign(order, fields, { date_modified_gmt: gmt(at) });
    const lines = [...order.line_items, ...order.shipping_lines, ...order.fee_lines];
    const rates = new Set(lines.flatMap(({ taxes }) => taxes.map(({ id }) => id)));
    order.tax_lines = [...rates].map((rate) => ({ rate_id: rate, rate_percent: rate }));
    order.total = exact(sum(lines, grossOf) - 100 * sum(order.gift_cards, ({ amount }) => amount));
    this.events.push(this.signed(JSON.stringify(order), topic));
    return order;
  }

  signed(body, topic = 'order.updated') {
    const signature = createHmac('sha256', this.webhookSecret).update(body).digest('base64');
    return { body, headers: { 'x-wc-webhook-topic': topic, 'x-wc-webhook-signature': signature } };
  }

  pay = (order) => this.change(order, { status: 'processing', date_paid_gmt: gmt(Date.now()) });
  cancel = (order) => this.change(order, { status: 'cancelled' });
  move = (order, buyer) => this.change(order, { billing: contactOf(buyer), shipping: contactOf(buyer) });
  addLine = (order, line) => this.change(order, { line_items: [...order.line_items, this.line(line)] });
  removeLine = (order, index) => this.change(order, { line_items: order.line_items.toSpliced(index, 1) });

  /** Completing an order stamps it as paid. */
  fulfil(order) {
    const now = gmt(Date.now());
    return this.change(order, {
      status: 'completed',
      date_completed_gmt: now,
      date_paid_gmt: order.date_paid_gmt ?? now,
    });
  }

  /** Of some `cents`, or of `quantity` units of the line with the index `line`. Gives its amount. */
  refund(order, { cents, line, quantity = 1, meta }) {
    const sold = order.line_items[line];
    const part = (amount) => (-Math.round((100 * amount * quantity) / sold.quantity) / 100).toFixed(6);
    const named = metaOf({ _refunded_item_id: String(sold?.id) });
    const lines = sold
      ? [{ quantity: -quantity, total: part(sold.total), total_tax: part(sold.total_tax), meta_data: named }]
      : [];
    const amount = cents ?? -sum(lines, grossOf);
    const id = ++this.lastId;
    const refund = { id, parent_id: order.id, date_created_gmt: gmt(Date.now()), amount: exact(amount) };
    this.refunds.set(id, { ...refund, line_items: lines, meta_data: metaOf(meta) });
    this.change(order, { refunds: [{ id, total: exact(-amount) }, ...order.refunds] });
    return amount;
  }

  deleteRefunds(order) {
    for (const { id } of order.refunds) this.refunds.delete(id);
    this.change(order, { refunds: [] });
  }

  answer({ path, query, headers }) {
    const { dropsHeader, plainLinks, lacksRefundList } = this.quirks;
    const route = path === '/' ? query.get('rest_route') : !plainLinks && path.replace(/^\/wp-json/, '');
    const [, name, id, ofOrder] = /^\/wc\/v3\/(\w+)(?:\/(\d+)(\/refunds)?)?$/.exec(route) ?? [];
    if (!name) return [404, '<h1>Not Found</h1>'];
    const inHeader = dropsHeader ? '' : atob(headers.authorization?.replace('Basic ', '') ?? '');
    const inQuery = `${query.get('consumer_key')}:${query.get('consumer_secret')}`;
    if (![inHeader, inQuery].includes(`${this.consumerKey}:${this.consumerSecret}`)) {
      return refused(401, 'woocommerce_rest_cannot_view');
    }
    if (name === 'webhooks') return page(this.webhooks, query);
    if (name === 'refunds' && !lacksRefundList) {
      return page(
        query
          .get('include')
          .split(',')
          .flatMap((it) => this.refunds.get(Number(it)) ?? []),
        query,
      );
    }
    if (name !== 'orders') return refused(404, 'rest_no_route');
    if (!id) return page(this.listed(query), query);
    const order = this.orders.get(Number(id));
    if (!order) return refused(404, 'woocommerce_rest_shop_order_invalid_id');
    return ofOrder
      ? page(
          order.refunds.map((it) => this.refunds.get(it.id)),
          query,
        )
      : [200, order];
  }

  /** Without `dates_are_gmt`, dates are read in the shop's zone. */
  listed(query) {
    const zone = query.get('dates_are_gmt') === 'true' ? 'Z' : '-08:00';
    const bound = (name, otherwise) => (query.has(name) ? gmt(Date.parse(query.get(name) + zone)) : otherwise);
    const [after, before] = [bound('modified_after', ''), bound('before', '9')];
    const orders = [...this.orders.values()].filter(
      (order) => order.status !== 'trash' && order.date_modified_gmt > after && order.date_created_gmt < before,
    );
    return query.get('order') === 'asc' ? orders : orders.reverse();
  }
}

function page(rows, query) {
  const [size, number] = [Number(query.get('per_page') ?? 10), Number(query.get('page') ?? 1)];
  if (size > 100) return refused(400, 'rest_invalid_param');
  return [200, rows.slice((number - 1) * size, number * size), { 'x-wp-totalpages': Math.ceil(rows.length / size) }];
}

function contactOf({
  name,
  company = '',
  street = '',
  postcode = '',
  city = '',
  country,
  email = 'erika@example.com',
}) {
  const [first_name, ...last] = name.split(' ');
  return { first_name, last_name: last.join(' '), company, address_1: street, postcode, city, country, email };
}
