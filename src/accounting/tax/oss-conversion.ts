import { sumOf, toEurCents } from '../../domain/money.js';
import { daysOf, quarterOf } from '../../domain/tax/counting/periods.js';
import type { ExchangeRates } from '../../vat/ecb/exchange-rates.js';
import type { PeriodFigure, ReturnContent } from './return-table.js';
import type { Figure } from './stored-figures.js';

type Rates = NonNullable<ReturnContent['exchangeRates']>;

const AMOUNTS = ['netCents', 'vatCents', 'foreignNetCents', 'foreignVatCents'] as const;

const periodOf = ({ period, day }: PeriodFigure) => period ?? quarterOf(day);

/** One figure for each quarter, currency, country and rate that has anything, so that each is converted once. */
export function netted(figures: PeriodFigure[], less: Figure[] = []): PeriodFigure[] {
  const taken = new Set(less);
  const rows = Map.groupBy([...figures, ...less], (one) =>
    [periodOf(one), one.currency, one.destination, one.vatRatePercent].join(),
  );
  return [...rows.values()].flatMap((row) => {
    const sum = { ...row[0]! };
    for (const name of AMOUNTS) sum[name] = sumOf(row, (one) => (taken.has(one) ? 0 - one[name] : one[name]));
    return AMOUNTS.some((name) => sum[name] !== 0) ? sum : [];
  });
}

/** § 16 Abs. 6 UStG: the ECB's rate of the quarter's last day, or else of the next day that has one. */
export function ratesFor(figures: PeriodFigure[], ecb: ExchangeRates): Promise<Rates> {
  const foreign = figures.filter(({ currency }) => currency !== 'EUR');
  const wanted = new Set(foreign.map((figure) => `${figure.currency} ${periodOf(figure)}`));
  return Promise.all(
    [...wanted].sort().map(async (name) => {
      const [currency = '', period = ''] = name.split(' ');
      return { currency, period, rate: (await ecb.after(currency, daysOf(period).to))?.rate ?? null };
    }),
  );
}

/** Without the quarter's rate a figure stays at its invoices' rates. */
export function converted(figure: PeriodFigure, rates: Rates): PeriodFigure {
  const { currency, foreignNetCents, foreignVatCents } = figure;
  const rate = rates.find((one) => one.currency === currency && one.period === periodOf(figure))?.rate;
  if (!rate) return figure;
  const inEur = (cents: number) => toEurCents(cents, currency, rate);
  return { ...figure, netCents: inEur(foreignNetCents), vatCents: inEur(foreignVatCents) };
}
