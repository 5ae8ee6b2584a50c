import { newId } from '../../database/ids.js';
import { dayIn } from '../../domain/calendar.js';
import { sumOf } from '../../domain/money.js';
import { Reading } from '../../http/input/reading.js';
import { text } from '../../http/input/text-forms.js';
import type { Book } from '../../books/book.js';
import type { Claimed, Ending } from '../../operations/operation.js';
import type { StripeSettings } from '../connection/connection.entity.js';
import { currencyOf, totalCentsOf } from '../mapping/currency.js';
import { partiesOf } from '../mapping/parties.js';
import { reversalsOf } from '../mapping/reversals.js';
import { objectsOf, stripeKeysOf, type Sale } from '../mapping/sale.js';
import { instantOfSale } from '../mapping/stage.js';
import { saleAnswerOf } from '../sales/sale-answer.js';
import { statusOf, type Finding, type SaleRecord } from '../sales/sale-record.entity.js';
import { findKnownSale, saveSale, type KnownSale } from '../sales/sale-records.js';
import type { SaleWork } from '../work/work.js';
import { Booking, currentOf, KeyReserved, type History } from './booking.js';
import { settleSale } from './settle-sale.js';

const RESERVED_PAUSE_MS = 1000;

/** What was fetched from Stripe, and when the fetching began. */
export interface Observation {
  sale: Sale;
  at: Date;
}

/** Runs under the ledger lock: settles a sale, records the outcome, and says how the operation ends. */
export async function bookSale(
  book: Book,
  operation: Claimed<SaleWork>,
  { sale, at }: Observation,
  settings: StripeSettings,
): Promise<Ending> {
  const { manager, tenant } = book;
  const objects = objectsOf(sale);
  await book.flush();
  const known = await findKnownSale(
    manager,
    tenant.id,
    objects.map(({ id }) => id),
  );
  const newer = known.records.find(({ observedAt }) => observedAt > at);
  if (newer) {
    // An older look must not overwrite a newer one. If it saw more, it is taken again.
    const sawMore = known.records.length > 1 || objects.some(({ id }) => !known.objectIds.includes(id));
    return sawMore ? { status: 'queued', runAt: at } : { status: 'succeeded', invoiceId: newer.invoiceId ?? undefined };
  }

  const history = historyOf(known, Date.parse(book.now));
  const booking = new Booking(book, sale, settings, history);
  let chain;
  try {
    chain = await settleSale(booking, operation.createdAt.getTime());
  } catch (error) {
    if (!(error instanceof KeyReserved)) throw error;
    return { status: 'queued', runAt: new Date(booking.now + RESERVED_PAUSE_MS) };
  }
  const invoice = chain && currentOf(chain).invoice;
  const record = recordOf(booking, invoice?.id ?? history.invoiceIds[0] ?? null, at);
  await saveSale(manager, record, objects, known);

  const before = new Set(known.records.flatMap(({ findings }) => findings).map(identityOf));
  if (record.findings.some((finding) => finding.status === 'needsAttention' && !before.has(identityOf(finding)))) {
    book.emit({ type: 'sale.needs_attention', sale: saleAnswerOf(record, invoice?.number) });
  }
  if (booking.againAt === Infinity)
    return { status: 'succeeded', invoiceId: invoice?.id, result: { saleId: record.id } };
  const payload: SaleWork = { ...operation.payload, since: at.toISOString() };
  return { status: 'queued', runAt: new Date(booking.againAt), payload };
}

const identityOf = ({ reason, subject }: Finding) => `${reason} ${subject}`;

function historyOf({ records, objectIds }: KnownSale, now: number): History {
  return {
    saleIds: records.map(({ id }) => id),
    objectIds,
    invoiceIds: records.flatMap(({ invoiceId }) => invoiceId ?? []),
    decisions: Object.assign({}, ...records.map(({ decisions }) => decisions)),
    firstSeenAt: records[0]?.createdAt.getTime() ?? now,
  };
}

function reversedCentsOf(sale: Sale): number {
  if (sale.billing?.invoice.status === 'void') return totalCentsOf(sale);
  return sumOf(reversalsOf(sale), ({ state, grossCents }) => (state === 'done' ? grossCents : 0));
}

function recordOf(booking: Booking, invoiceId: string | null, observedAt: Date): SaleRecord {
  const { book, sale, history, awaited, timeZone } = booking;
  // Stripe's text may hold what PostgreSQL cannot store.
  const cleaned = (given?: string) => text.read(given?.toWellFormed() ?? '', new Reading(timeZone)) || undefined;
  const findings = booking.findings.map((finding) => ({ ...finding, particulars: cleaned(finding.particulars) }));
  return {
    id: history.saleIds[0] ?? newId(),
    tenantId: book.tenant.id,
    key: stripeKeysOf(sale)[0]!,
    status: statusOf({ findings, invoiceId }),
    findings,
    decisions: history.decisions,
    awaited: awaited.length > 0 ? awaited : null,
    soldOn: dayIn(timeZone, instantOfSale(sale) * 1000),
    currency: currencyOf(sale),
    totalCents: totalCentsOf(sale),
    reversedCents: reversedCentsOf(sale),
    recipientName: cleaned(partiesOf(sale, history.decisions.recipient).recipient?.name) ?? null,
    invoiceId,
    createdAt: new Date(history.firstSeenAt),
    observedAt,
  };
}
