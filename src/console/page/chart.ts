import { h } from './dom.js';
import { locale, money, t } from './language.js';
import { monthName, type Month } from './months.js';
import { addressOf } from './screen.js';

export interface MonthTotals {
  month: Month;
  netCents: number;
  vatCents: number;
}

/** Round steps of whole euros from the lowest value to the highest, with 0 among them. */
function ticksFor(values: number[]): number[] {
  const [low, high] = [Math.min(0, ...values), Math.max(100, ...values)];
  const rough = Math.max(100, (high - low) / 5);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** Net and VAT as bars, each month a link to its month-end. A month with more corrections than sales hangs below 0. */
export function chart(months: MonthTotals[]): HTMLElement {
  const ticks = ticksFor(months.flatMap(({ netCents, vatCents }) => [netCents, vatCents]));
  const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
  const share = (cents: number) => `${(100 * cents) / (high - low)}%`;
  const placed = (element: HTMLElement, from: number, to = from) => {
    Object.assign(element.style, { bottom: share(Math.min(from, to) - low), height: share(Math.abs(to - from)) });
    return element;
  };
  const notation = high - low >= 100_000_000 ? 'compact' : 'standard';
  const euros = new Intl.NumberFormat(locale(), {
    style: 'currency',
    currency: 'EUR',
    minimumFractionDigits: 0,
    notation,
  });
  const lines = ticks.map((cents) => placed(h('div', 'tick', h('span', '', euros.format(cents / 100))), cents));
  const bars = months.map(({ month, netCents, vatCents }) => {
    const title = `${monthName(month)}: ${money(netCents)} ${t('netto', 'net')}, ${money(vatCents)} ${t('USt.', 'VAT')}`;
    return h(
      'a',
      { className: 'month', href: addressOf('month-end', { month }), title, tabIndex: -1 },
      placed(h('div', 'bar'), 0, netCents),
      placed(h('div', 'bar vat'), 0, vatCents),
      h('span', '', monthName(month, { month: 'short' })),
    );
  });
  // The table below it has the same figures and links, for the keyboard and for screen readers.
  return h('div', { className: 'chart', ariaHidden: 'true' }, lines, bars);
}
