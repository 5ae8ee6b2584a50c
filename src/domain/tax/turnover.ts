import { spread } from '../allocation.js';
import { yearOf } from '../calendar.js';
import { signed } from '../document-kinds.js';
import type { Draft, Line, TaxCase, VatGroup } from '../invoice.js';
import { sumOf } from '../money.js';
import { supplyDateOf } from '../supply.js';
import { sameRate } from '../vat.js';
import { isDistanceSale } from './classes.js';

// What a document adds to the two turnover limits, in EUR.

/** Goods and digital services to consumers in other EU states, net, this year or last (§ 3c Abs. 4 UStG). */
export const OSS_THRESHOLD_CENTS = 1_000_000;

/** What a small business may have received (§ 19 Abs. 1 UStG). These limits hold from 2025. */
export const SMALL_BUSINESS = { lastYearCents: 2_500_000, thisYearCents: 10_000_000, since: 2025 };

/** Answers warn from this share of a limit. */
export const NEAR = 0.8;

const DISTANCE_CASES: readonly TaxCase[] = ['domestic', 'oss', 'zeroRated', 'smallBusiness'];

/** § 19 Abs. 2 UStG leaves out what is not taxable here, and most of what is exempt. */
export const SMALL_BUSINESS_CASES: readonly TaxCase[] = [
  'domestic',
  'zeroRated',
  'smallBusiness',
  'intraEuGoods',
  'export',
  'domesticReverseCharge',
  'margin',
];

export interface DistanceSales {
  year: number;
  statedCents: number;
  /** Of lines that do not say what they supply. They do not count if they are services. */
  unstatedCents: number;
}

export const yearOfSupply = (draft: Draft) => yearOf(supplyDateOf(draft));

const netEurOf = (group: VatGroup) => group.netEurCents ?? group.netCents;

export function isDistanceLine(draft: Draft, { taxCase, supply }: Line): boolean {
  return DISTANCE_CASES.includes(taxCase) && isDistanceSale(draft, supply);
}

/** Discounts and charges count as the lines of their rate do. */
export function distanceSalesOf(draft: Draft): DistanceSales | undefined {
  const staysHere = draft.recipient.country === 'DE' && (draft.shipTo?.country ?? 'DE') === 'DE';
  if (staysHere || !draft.lines.some((line) => isDistanceLine(draft, line))) return undefined;
  const sales = { year: yearOfSupply(draft), statedCents: 0, unstatedCents: 0 };
  for (const group of draft.vatBreakdown.filter(({ taxCase }) => DISTANCE_CASES.includes(taxCase))) {
    const own = draft.lines.filter((line) => sameRate(line, group));
    const lines = own.length > 0 ? own : draft.lines;
    const weights = lines.map((line) => Math.max(line.netCents, 0));
    const shares = spread(Math.abs(netEurOf(group)), weights.some(Boolean) ? weights : weights.fill(1));
    lines.forEach(({ supply }, at) => {
      const cents = signed(draft, Math.sign(netEurOf(group)) * shares[at]!);
      if (isDistanceSale(draft, supply)) sales[supply ? 'statedCents' : 'unstatedCents'] += cents;
    });
  }
  return sales;
}

/** One sum for each year. */
export function sumDistanceSales(documents: Draft[]): DistanceSales[] {
  const byYear = Map.groupBy(
    documents.flatMap((document) => distanceSalesOf(document) ?? []),
    ({ year }) => year,
  );
  return [...byYear].map(([year, sales]) => ({
    year,
    statedCents: sumOf(sales, (sale) => sale.statedCents),
    unstatedCents: sumOf(sales, (sale) => sale.unstatedCents),
  }));
}

/** What the document brings in once it is paid. */
export function smallBusinessTurnoverOf({ vatBreakdown }: Draft): number {
  return sumOf(vatBreakdown, (group) => (SMALL_BUSINESS_CASES.includes(group.taxCase) ? netEurOf(group) : 0));
}
