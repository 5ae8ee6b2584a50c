import type { FakeAccount, Stored } from './account.js';

type Json = Record<string, unknown>;

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

const RESOURCES: Record<string, { object: string; filters: string[] }> = {
  balance_transactions: { object: 'balance_transaction', filters: [] },
  'tax/calculations': { object: 'tax.calculation', filters: [] },
  charges: { object: 'charge', filters: ['payment_intent'] },
  'checkout/sessions': { object: 'checkout.session', filters: ['payment_intent', 'subscription', 'status'] },
  credit_notes: { object: 'credit_note', filters: ['invoice'] },
  disputes: { object: 'dispute', filters: ['payment_intent'] },
  invoice_payments: { object: 'invoice_payment', filters: ['invoice', 'payment[type]', 'payment[payment_intent]'] },
  invoices: { object: 'invoice', filters: ['status', 'collection_method'] },
  payment_intents: { object: 'payment_intent', filters: [] },
  refunds: { object: 'refund', filters: ['payment_intent', 'charge'] },
  tax_rates: { object: 'tax_rate', filters: [] },
};
const ROUTE = new RegExp(`^/v1/(${Object.keys(RESOURCES).join('|')})(?:/(\\w+)(/lines|/line_items)?)?$`);
const COMMON_PARAMETERS = /^(limit|starting_after|expand\[\d*\]|created\[(gte|lt)\])$/;
const EMBEDDED = 10;
/** Fields that Stripe always shows, and that a test need not give. */
const USUAL: Record<string, Json> = {
  balance_transaction: { type: 'charge', reporting_category: 'charge', fee: 0, source: null },
};

const visible = (account: FakeAccount, object: string): (Stored & Json)[] =>
  [...account.objects.values()]
    .filter((stored): stored is Stored & Json => stored.object === object && !account.hidden.has(stored.id))
    .reverse();

const listOf = <T>(all: T[], limit: number) => ({
  object: 'list',
  data: all.slice(0, limit),
  has_more: all.length > limit,
});

/** An object as the API shows it: expand-only fields are left out, and ids stay ids, unless asked for. */
function render(account: FakeAccount, stored: Stored, expand: string[]): Json {
  const shown: Json = { ...USUAL[stored.object ?? ''], ...structuredClone(stored) };
  const heads = new Set(expand.map((path) => path.split('.')[0] ?? ''));
  if (stored.object === 'item' && !heads.has('taxes')) delete shown.taxes;
  if (shown.shipping_cost && !expand.includes('shipping_cost.taxes')) delete (shown.shipping_cost as Json).taxes;
  if (stored.object === 'invoice') {
    shown.amount_paid_off_stripe = heads.has('amount_paid_off_stripe')
      ? (shown.amount_paid_off_stripe ?? 0)
      : undefined;
  }
  if (typeof shown.invoice === 'string' && stored.object === 'checkout.session' && account.hidden.has(shown.invoice)) {
    shown.invoice = null;
  }
  if (stored.object === 'invoice' || stored.object === 'credit_note') {
    shown.lines = listOf(account.lines.get(stored.id) ?? [], EMBEDDED);
  }
  if (stored.object === 'charge' && heads.has('refunds')) {
    const refunds = visible(account, 'refund').filter((refund) => refund.charge === stored.id);
    shown.refunds = listOf(refunds, EMBEDDED);
  }
  for (const head of heads) {
    if (!(head in shown)) throw new ApiError(400, `This property cannot be expanded (${head}).`);
    const id = shown[head];
    if (typeof id !== 'string') continue;
    const rest = expand.filter((path) => path.startsWith(`${head}.`)).map((path) => path.slice(head.length + 1));
    const target = account.objects.get(id);
    shown[head] = target && !account.hidden.has(id) ? render(account, target, rest) : null;
  }
  return shown;
}

function page(account: FakeAccount, all: Stored[], query: URLSearchParams, expand: string[]): Json {
  const limit = Number(query.get('limit') ?? 10);
  if (limit > 100) throw new ApiError(400, 'Invalid limit: must be at most 100.');
  if (expand.some((path) => !path.startsWith('data.'))) throw new ApiError(400, 'Expand a list through `data`.');
  const list = listOf(all.slice(all.findIndex(({ id }) => id === query.get('starting_after')) + 1), limit);
  const paths = expand.map((path) => path.slice('data.'.length));
  return { ...list, data: list.data.map((stored) => render(account, stored, paths)) };
}

function matches(stored: Stored & Json, query: URLSearchParams, filters: string[]): boolean {
  const valueOf = (filter: string) =>
    (filter.match(/\w+/g) ?? []).reduce<unknown>((value, field) => (value as Json | undefined)?.[field], stored);
  const created = stored.created ?? 0;
  return (
    filters.every((filter) => !query.has(filter) || valueOf(filter) === query.get(filter)) &&
    created >= Number(query.get('created[gte]') ?? 0) &&
    created < Number(query.get('created[lt]') ?? Infinity)
  );
}

/** Answers a GET. Like Stripe, it refuses parameters and expansions that it does not know. */
export function answer(account: FakeAccount, { pathname, searchParams: query }: URL): Json {
  const [, name = '', id, lines] = ROUTE.exec(pathname) ?? [];
  const resource = RESOURCES[name];
  if (!resource) throw new ApiError(404, `Unrecognized request URL (GET: ${pathname}).`);
  const unknown = [...query.keys()].find((key) => !COMMON_PARAMETERS.test(key) && !resource.filters.includes(key));
  if (unknown) throw new ApiError(400, `Received unknown parameter: ${unknown}`, 'parameter_unknown');
  const expand = [...query].filter(([key]) => key.startsWith('expand[')).map(([, path]) => path);

  if (!id) {
    const found = visible(account, resource.object).filter((stored) => matches(stored, query, resource.filters));
    return page(account, found, query, expand);
  }
  const stored = account.objects.get(id);
  if (stored?.object !== resource.object || account.hidden.has(id)) {
    throw new ApiError(404, `No such ${resource.object}: '${id}'`, 'resource_missing');
  }
  return lines ? page(account, account.lines.get(id) ?? [], query, expand) : render(account, stored, expand);
}
