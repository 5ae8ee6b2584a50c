import { randomUUID } from 'node:crypto';
import { allAnswered, load, poster } from './load.js';

const FIRST_NAMES = ['Anna', 'Ben', 'Clara', 'David', 'Emma', 'Felix', 'Greta', 'Hannes', 'Ida', 'Jürgen', 'Käthe'];
const LAST_NAMES = ['Müller', 'Schmidt', 'Schneider', 'Fischer', 'Weber', 'Meyer', 'Wagner', 'Becker', 'Schulz'];
export const BATCH_SIZE = 1000;

const below = (limit) => Math.floor(Math.random() * limit);
let orders = 0;

/**
 * A sale's JSON, with a random key, customer and prices unless given. `gross` adds gross prices, a second rate and shipping;
 * `gross: 'paid'` the payment too. It is written as text, since making it shares two cores with the service.
 */
export function saleJson({
  issueDate = '2026-12-30',
  gross = false,
  lines = 3,
  extra = '',
  key = `pi_${randomUUID().replaceAll('-', '').slice(0, 24)}`,
  customer = below(200_000),
  price: onePrice,
} = {}) {
  const name = `${FIRST_NAMES[customer % 11]} ${LAST_NAMES[customer % 9]} ${customer}`;
  const items = [];
  let cents = 495;
  for (let index = 0; index < lines; index++) {
    const [quantity, price] = onePrice ? [1, onePrice] : [1 + below(3), 199 + below(9000)];
    const rate = gross && index === 1 ? 7 : 19;
    cents += quantity * price;
    items.push(
      `{"name":"Artikel ${below(5000)}","quantity":${quantity},"unitCode":"C62","unitPriceCents":${price},"vatCategory":"S","vatRatePercent":${rate}}`,
    );
  }
  const shop = `,"pricesIncludeVat":true,"charges":[{"reason":"Versand","amountCents":495}]`;
  const paid = gross === 'paid' ? `,"payments":[{"amountCents":${cents},"method":"card","reference":"${key}"}]` : '';
  const recipient = `{"name":"${name}","street":"Heidestraße 17","postcode":"51147","city":"Köln","customerNumber":"K${customer}"}`;
  return `{"idempotencyKey":"${key}","issueDate":"${issueDate}","orderReference":"B-${++orders}","recipient":${recipient},"lines":[${items}]${gross ? shop : ''}${paid}${extra}}`;
}

/** Sends single sales. The connections are dealt out to the tenants; with fewer connections, the requests are. */
export async function sendSingles(tenants, { seconds, connections = 64, body = saleJson, status = 201 }) {
  const posts = tenants.map(({ apiKey }) => poster('/v1/invoices', apiKey));
  let sent = 0;
  const next = (connection) => posts[(connections < posts.length ? sent++ : connection) % posts.length](body());
  return allAnswered(await load({ url: tenants[0].url, connections, seconds, next }), status);
}

/** Sends batches until the time is up or `count` have gone, and checks that every entry was issued. */
export async function sendBatches({ url, apiKey }, { seconds, count = Infinity, connections = 3, saleAt, onText }) {
  const post = poster('/v1/invoices/batch', apiKey);
  let sent = 0;
  const next = () =>
    sent < count ? post(`{"invoices":[${Array.from({ length: BATCH_SIZE }, () => saleAt(sent++))}]}`) : undefined;
  const onAnswer = (_, chunks) => {
    const answer = Buffer.concat(chunks);
    const fault = Math.max(answer.indexOf('"problem":'), answer.indexOf('"idempotent":true'));
    if (fault >= 0) throw new Error(`An entry was not issued: ${answer.toString('utf8', fault, fault + 500)}`);
    onText?.(answer.toString());
  };
  const result = allAnswered(await load({ url, connections, seconds, next, onAnswer }), 200);
  return { ...result, perSecond: result.perSecond * BATCH_SIZE };
}
