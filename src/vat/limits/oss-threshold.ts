import type { Book } from '../../books/book.js';
import type { EventListener } from '../../books/ledger-event.js';
import type { Table } from '../../database/writes.js';
import type { Draft } from '../../domain/invoice.js';
import { formatDecimal } from '../../domain/money.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import {
  distanceSalesOf,
  isDistanceLine,
  NEAR,
  OSS_THRESHOLD_CENTS,
  sumDistanceSales,
} from '../../domain/tax/turnover.js';
import type { DistanceSales } from '../../domain/tax/turnover.js';
import { documentsOf, Tally, type Circumstances, type Verdict } from './tally.js';

export const OSS_THRESHOLD = 'ossThreshold';

const SUMS: Table<DistanceSales> = {
  name: 'distance_sales',
  columns: {
    year: ['integer', ({ year }) => year],
    stated_cents: ['bigint', ({ statedCents }) => statedCents],
    unstated_cents: ['bigint', ({ unstatedCents }) => unstatedCents],
  },
  onConflict: `(tenant_id, year) DO UPDATE SET stated_cents = distance_sales.stated_cents + excluded.stated_cents,
    unstated_cents = distance_sales.unstated_cents + excluded.unstated_cents`,
};

const keyOf = (year: number, exceeded: boolean) => `${year} ${exceeded ? 'exceeded' : 'near'}`;

/** Also for a seller in the One-Stop-Shop, who may leave it. */
export const countDistanceSales: EventListener = async (book, events) => {
  const sums = sumDistanceSales(documentsOf(events));
  const lowered = book.tenant.settings.seller.oss ? [] : sums.filter((sum) => counted(book, sum) < 0);
  for (const { year } of lowered) {
    const { thisYearCents } = await tally.of(book, year);
    if (thisYearCents <= OSS_THRESHOLD_CENTS) book.settle(OSS_THRESHOLD, keyOf(year, true));
    if (thisYearCents < NEAR * OSS_THRESHOLD_CENTS) book.settle(OSS_THRESHOLD, keyOf(year, false));
  }
  if (sums.length > 0) book.insert(SUMS, sums);
};

function counted({ tenant }: Book, sales: DistanceSales | undefined): number {
  return sales ? sales.statedCents + (tenant.settings.supplies === 'services' ? 0 : sales.unstatedCents) : 0;
}

// The listener writes last, so the stored sums never hold this book's documents.
const tally = new Tally(
  async (book) => {
    const rows = await book.manager.query<DistanceSales[]>(
      `SELECT year, stated_cents AS "statedCents", unstated_cents AS "unstatedCents"
       FROM distance_sales WHERE tenant_id = $1`,
      [book.tenant.id],
    );
    return { position: 0, years: rows.map((row) => [row.year, counted(book, row)]) };
  },
  (book, document) => {
    const sales = distanceSalesOf(document);
    return sales ? [[sales.year, counted(book, sales)]] : [];
  },
);

/** The sale that crosses the threshold already bears the other state's VAT (§ 3c Abs. 4 UStG). */
export async function checkOssThreshold(book: Book, draft: Draft, given: Circumstances): Promise<Verdict | undefined> {
  const sales = draft.seller.oss ? undefined : distanceSalesOf(draft);
  if (!sales) return undefined;
  const addedCents = counted(book, sales) - counted(book, given.replaces && distanceSalesOf(given.replaces));
  const { lastYearCents, thisYearCents } = await tally.of(book, sales.year);
  const [year, netCents] =
    lastYearCents > OSS_THRESHOLD_CENTS ? [sales.year - 1, lastYearCents] : [sales.year, thisYearCents + addedCents];
  if (netCents < NEAR * OSS_THRESHOLD_CENTS) return undefined;

  const exceeded = netCents > OSS_THRESHOLD_CENTS;
  const detail =
    `Sales to consumers in other EU states come to ${formatDecimal(netCents, 'EUR')} EUR net in ${year}. Past 10,000 ` +
    "EUR, goods and digital services bear the buyer's VAT: register for the One-Stop-Shop, and set seller.oss.";
  const at = draft.lines.findIndex(
    (line, index) =>
      line.supply && !line.deducts && !given.request?.lines?.[index]?.taxCase && isDistanceLine(draft, line),
  );
  if (exceeded && at >= 0 && addedCents > 0 && !given.vatCharged) {
    const message = `${detail} If this line is taxed in Germany all the same, add taxCase "${draft.lines[at]?.taxCase}".`;
    throw new RuleViolation('OSS_THRESHOLD_EXCEEDED', [{ path: `lines[${at}]`, message }]);
  }
  const subject = { year, netCents, limitCents: OSS_THRESHOLD_CENTS, exceeded };
  return {
    warning: { code: exceeded ? 'OSS_THRESHOLD_EXCEEDED' : 'OSS_THRESHOLD_NEAR', detail },
    matter: { kind: OSS_THRESHOLD, key: keyOf(year, exceeded), detail, subject },
    outdates: [keyOf(year, !exceeded)],
  };
}
