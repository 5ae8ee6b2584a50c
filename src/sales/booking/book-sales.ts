import type { Action } from '../../books/action.js';
import type { Book } from '../../books/book.js';
import { newId } from '../../database/ids.js';
import { balanceOf } from '../../domain/account.js';
import { dayIn } from '../../domain/calendar.js';
import { sumOf } from '../../domain/money.js';
import { referenceOf } from '../../invoices/reference-forms.js';
import { recipientOf } from '../mapping/invoice-request.js';
import type { ObservedSale } from '../observed-sale.js';
import { noteAttention, saleAnswerOf } from '../records/sale-answer.js';
import { statusOf, type Finding, type SaleRecord } from '../records/sale-record.entity.js';
import { findKnownSales, saveSale, storable, type KnownSale } from '../records/sale-records.js';
import { saleWork } from '../work/work.js';
import { Booking, KeyReserved, type History, type Terms } from './booking.js';
import { hintsOf, keysOf } from './find-invoice.js';
import { draftAhead } from './issue-invoice.js';
import { settleSale } from './settle-sale.js';
import { currentOf, invoicedCentsOf, type Succession } from './succession.js';

const RESERVED_PAUSE_MS = 1000;
const BYTES_PER_ITEM = 1500;

/** Distinct sales that were fetched together. */
export interface Look {
  sales: ObservedSale[];
  /** When the fetching began, by the database's clock. */
  at: Date;
  askedAt: Date;
  correlationId: string;
}

export interface Outcome {
  saleId?: string;
  invoiceId?: string;
  /** When the sale must be looked at again. */
  againAt?: Date;
}

/** Settles sales and records what became of them. `finish` runs in the same transaction. */
export function bookSales(terms: Terms, look: Look, finish: (book: Book, outcomes: Outcome[]) => void): Action<void> {
  const { sales, correlationId } = look;
  const decide = async (book: Book) => {
    const named = sales.map((sale) => ({ objects: sale.objects, links: [...hintsOf(sale), ...(sale.links ?? [])] }));
    const known = await findKnownSales(book, terms.source.name, named);
    const bookings = sales.map(
      (sale, at) => new Booking(book, terms, sale, historyOf(known[at]!, book), look.askedAt.getTime()),
    );
    await draftAhead(book, terms.source.name, bookings);
    await book.lookUp({ accounts: bookings.flatMap(({ history }) => history.invoiceIds) });
    const outcomes: Outcome[] = [];
    const linked = new Set<string>();
    for (const [at, booking] of bookings.entries()) {
      // Two orders can name one payment, and one statement cannot write its row twice.
      const links = (booking.sale.links ?? []).filter((id) => !linked.has(id) && linked.add(id));
      outcomes.push(await bookSale(booking, known[at]!, links, look.at));
    }
    finish(book, outcomes);
  };
  const references = sales.flatMap(({ receipts, reversals }) => [
    ...receipts.map(({ reference }) => reference),
    ...reversals.map(({ id, alias }) => alias ?? id),
  ]);
  const bytes = BYTES_PER_ITEM * sumOf(sales, ({ items }) => items.length + 2);
  return {
    correlationId,
    plan: () => ({ keys: sales.flatMap(keysOf), references: references.filter(referenceOf), bytes, decide }),
  };
}

async function bookSale(booking: Booking, known: KnownSale, links: string[], at: Date): Promise<Outcome> {
  const { book, sale, terms, history } = booking;
  const newer = known.records.find(({ observedAt }) => observedAt > at);
  if (newer) {
    // An older look must not overwrite a newer one. If it saw more, it is taken again.
    const sawMore = known.records.length > 1 || sale.objects.some(({ id }) => !known.objectIds.includes(id));
    return sawMore ? { againAt: at } : { saleId: newer.id, invoiceId: newer.invoiceId ?? undefined };
  }

  const writesBefore = book.writes;
  let succession;
  try {
    succession = await settleSale(booking);
  } catch (error) {
    if (!(error instanceof KeyReserved)) throw error;
    booking.findings.splice(0, Infinity, ...known.records.flatMap(({ findings }) => findings));
    booking.againAt = booking.now + RESERVED_PAUSE_MS;
  }
  const record = recordOf(booking, succession, at);
  const before = new Set(known.records.flatMap(({ findings }) => findings).map(identityOf));
  const news = record.findings.filter((finding) => !before.has(identityOf(finding)));
  if (terms.source.isShop && (news.length > 0 || book.writes !== writesBefore)) wakeRelated(book, history.related);

  const answer = saleAnswerOf(record, terms.source.title, succession && currentOf(succession).invoice.number);
  await saveSale(book, record, [...sale.objects, ...links.map((id) => ({ id, state: null }))], known);
  noteAttention(book, terms.source, record, answer, known.records);
  if (news.some(({ status }) => status === 'needsAttention')) book.emit({ type: 'sale.needs_attention', sale: answer });
  const againAt = booking.againAt < Infinity ? new Date(booking.againAt) : undefined;
  return { saleId: record.id, invoiceId: record.invoiceId ?? undefined, againAt };
}

/** The order's payment may be waiting for what the shop has just done. */
function wakeRelated(book: Book, related: SaleRecord[]): void {
  for (const { source, key, findings } of related) {
    if (findings.length > 0) book.enqueue(saleWork(source, { id: key, isForced: true }, book.correlationId));
  }
}

const identityOf = ({ reason, subject }: Finding) => `${reason} ${subject}`;

function historyOf({ records, related }: KnownSale, book: Book): History {
  return {
    saleIds: records.map(({ id }) => id),
    invoiceIds: records.flatMap(({ invoiceId }) => invoiceId ?? []),
    decisions: Object.assign({}, ...records.map(({ decisions }) => decisions)),
    memo: Object.assign({}, ...records.map(({ memo }) => memo)),
    firstSeenAt: records[0]?.createdAt.getTime() ?? Date.parse(book.now),
    related,
  };
}

/** An overpayment that went back takes nothing from the sale, unless the sale's total still holds it. */
function reversedCentsOf({ sale, history }: Booking, succession?: Succession): number {
  if (sale.cancellation && succession && balanceOf(currentOf(succession)).status === 'cancelled')
    return sale.totalCents;
  const done = sale.reversals.filter(({ state }) => state === 'done');
  const overpaid = sumOf(done, ({ id }) => history.memo.overpayments?.[id] ?? 0);
  const inTotal = succession ? Math.max(sale.totalCents - invoicedCentsOf(succession), 0) : 0;
  return sumOf(done, ({ grossCents }) => grossCents) - Math.max(overpaid - inTotal, 0);
}

function recordOf(booking: Booking, succession: Succession | undefined, observedAt: Date): SaleRecord {
  const { book, sale, terms, history, awaited, timeZone } = booking;
  const invoiceId = succession ? currentOf(succession).invoice.id : (history.invoiceIds[0] ?? null);
  const findings = booking.findings.map((finding) => ({ ...finding, particulars: storable(finding.particulars) }));
  const status = statusOf({ findings, invoiceId });
  const hadOwner = !invoiceId && (history.memo.hadOwner || sale.hasOwner);
  return {
    id: history.saleIds[0] ?? newId(),
    tenantId: book.tenant.id,
    source: terms.source.name,
    key: sale.keys[0]!,
    orderNumber: storable(sale.orderNumber) ?? null,
    status,
    findings,
    decisions: history.decisions,
    memo: { ...history.memo, hadOwner: hadOwner || undefined },
    awaited: awaited.length > 0 ? awaited : null,
    // A shop lists its orders by their last change, so none of theirs goes unseen.
    isWatched: !terms.source.isShop && (status === 'waiting' || sale.isWatched === true),
    soldOn: dayIn(timeZone, sale.at),
    currency: sale.currency,
    totalCents: sale.totalCents,
    reversedCents: reversedCentsOf(booking, succession),
    recipientName: storable(recipientOf(sale, history.decisions).name) ?? null,
    invoiceId,
    createdAt: new Date(history.firstSeenAt),
    observedAt,
  };
}
