import type { Anchor } from '../api/anchor.js';
import { PAGE, type StripeApi } from '../api/stripe-api.js';

const LISTS = ['paymentIntents', 'invoices', 'refunds', 'creditNotes', 'disputes'] as const;
const SHORTEST_SLICE_SECONDS = 3600;

export interface Listed {
  object: Anchor['kind'];
  id: string;
  status: string | null;
}

/** A place on the way through all objects that Stripe created from `start` until before `end`, in Unix seconds. */
export interface Walk {
  start: number;
  end: number;
  list: number;
  slice: { gte: number; lt: number };
  cursor?: string;
}

export function walkThrough(start: number, end: number, list = 0): Walk | undefined {
  return list < LISTS.length && start < end ? { start, end, list, slice: { gte: start, lt: end } } : undefined;
}

/** Stripe lists the newest first. Cutting time into slices of one page lets the oldest sales get the lowest numbers. */
export async function nextPage({ v1 }: StripeApi, walk: Walk): Promise<{ listed: Listed[]; walk?: Walk }> {
  const { start, end, list, slice, cursor } = walk;
  const page = await v1[LISTS[list]!].list({ created: slice, starting_after: cursor, ...PAGE });
  const width = slice.lt - slice.gte;
  if (page.has_more && width > SHORTEST_SLICE_SECONDS) {
    return { listed: [], walk: { ...walk, slice: { gte: slice.gte, lt: slice.gte + Math.ceil(width / 2) } } };
  }
  const all: Listed[] = page.data;
  const listed = all.filter(isSale).reverse();
  if (page.has_more) return { listed, walk: { ...walk, cursor: all.at(-1)?.id } };
  if (slice.lt >= end) return { listed, walk: walkThrough(start, end, list + 1) };
  const nextWidth = all.length < PAGE.limit / 2 ? 2 * width : width;
  return { listed, walk: { start, end, list, slice: { gte: slice.lt, lt: Math.min(end, slice.lt + nextWidth) } } };
}

/** Abandoned carts and drafts are no sales. */
function isSale({ object, status }: Listed): boolean {
  return object === 'payment_intent' ? status === 'succeeded' || status === 'processing' : status !== 'draft';
}
