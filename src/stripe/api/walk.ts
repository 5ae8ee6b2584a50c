import type Stripe from 'stripe';
import type { ListPage } from '../../sales/source.js';
import { movementsOf } from '../mapping/balance.js';
import { isWithheld, PAGE, type StripeApi } from './stripe-api.js';

const LISTS = ['paymentIntents', 'invoices', 'refunds', 'creditNotes', 'disputes', 'balanceTransactions'] as const;
const SHORTEST_SLICE_SECONDS = 3600;

type Listed = { object: string; id: string; status: string | null };

/** A place on the way through all objects that Stripe created from `start` until before `end`, in Unix seconds. */
export interface Walk {
  start: number;
  end: number;
  list: number;
  slice: { gte: number; lt: number };
  cursor?: string;
}

export function walkThrough(start: number, end: number, list = 0): Walk {
  return { start, end, list, slice: { gte: start, lt: end } };
}

export async function nextPage({ v1 }: StripeApi, walk: Walk): Promise<ListPage<Walk>> {
  const name = LISTS[walk.list]!;
  const query = { created: walk.slice, starting_after: walk.cursor, ...PAGE };
  if (name !== 'balanceTransactions') {
    const { taken, next } = step<Listed>(walk, await v1[name].list(query));
    return {
      listed: taken.filter(isSale).map(({ object, id, status }) => ({ id, kind: object, state: status })),
      walk: next,
    };
  }
  try {
    const { taken, next } = step(walk, await v1[name].list({ ...query, expand: ['data.source'] }));
    return { listed: [], balance: taken.flatMap(movementsOf), walk: next };
  } catch (error) {
    if (!isWithheld(error)) throw error;
    return { listed: [], balance: 'unreadable' };
  }
}

/** Stripe lists the newest first. Cutting time into slices of one page lets the oldest sales get the lowest numbers. */
function step<T extends { id: string }>(walk: Walk, { data, has_more }: Pick<Stripe.ApiList<T>, 'data' | 'has_more'>) {
  const { start, end, list, slice } = walk;
  const width = slice.lt - slice.gte;
  if (has_more && width > SHORTEST_SLICE_SECONDS) {
    return { taken: [], next: { ...walk, slice: { gte: slice.gte, lt: slice.gte + Math.ceil(width / 2) } } };
  }
  const taken = data.toReversed();
  if (has_more) return { taken, next: { ...walk, cursor: data.at(-1)?.id } };
  if (slice.lt >= end) return { taken, next: list + 1 < LISTS.length ? walkThrough(start, end, list + 1) : undefined };
  const nextWidth = data.length < PAGE.limit / 2 ? 2 * width : width;
  return { taken, next: { start, end, list, slice: { gte: slice.lt, lt: Math.min(end, slice.lt + nextWidth) } } };
}

/** Abandoned carts and drafts are no sales. */
function isSale({ object, status }: Listed): boolean {
  return object === 'payment_intent' ? status === 'succeeded' || status === 'processing' : status !== 'draft';
}
