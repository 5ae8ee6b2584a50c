import type { Day } from '../calendar.js';
import type { Place } from './places.js';
import type { OwnRates } from './vat-settings.js';

export interface Rates {
  standard: number;
  reduced: number[];
}

type Row = [from: Day, standard: number, ...reduced: number[]];

/** The day on which the table agreed with the European Commission's database. */
export const RATES_CHECKED_ON = '2026-10-05';

/** The One-Stop-Shop's first day. No foreign rate of an earlier supply is known, so none is refused. */
const OSS = '2021-07-01';

/** Each row holds from its day until the next one. */
// prettier-ignore
const RATES: Record<string, Row[]> = {
  AT: [[OSS, 20, 5, 10, 13], ['2022-01-01', 20, 10, 13], ['2026-07-01', 20, 4.9, 10, 13]],
  BE: [[OSS, 21, 6, 12]],
  BG: [[OSS, 20, 9]],
  CY: [[OSS, 19, 5, 9], ['2023-07-21', 19, 3, 5, 9]],
  CZ: [[OSS, 21, 10, 15], ['2024-01-01', 21, 12]],
  DE: [['1900-01-01', 19, 7], ['2020-07-01', 16, 5], ['2021-01-01', 19, 7]],
  DK: [[OSS, 25]],
  EE: [[OSS, 20, 9], ['2022-08-01', 20, 5, 9], ['2024-01-01', 22, 5, 9], ['2025-01-01', 22, 9, 13], ['2025-07-01', 24, 9, 13]],
  ES: [[OSS, 21, 4, 10], ['2022-07-01', 21, 4, 5, 10], ['2024-10-01', 21, 2, 4, 7.5, 10], ['2025-01-01', 21, 4, 10]],
  FI: [[OSS, 24, 10, 14], ['2024-09-01', 25.5, 10, 14], ['2026-01-01', 25.5, 10, 13.5]],
  FR: [[OSS, 20, 2.1, 5.5, 10]],
  GR: [[OSS, 24, 4, 6, 13]],
  HR: [[OSS, 25, 5, 13]],
  HU: [[OSS, 27, 5, 18]],
  IE: [[OSS, 23, 4.8, 9, 13.5]],
  IT: [[OSS, 22, 4, 5, 10]],
  LT: [[OSS, 21, 5, 9], ['2026-01-01', 21, 5, 12]],
  LU: [[OSS, 17, 3, 8, 14], ['2023-01-01', 16, 3, 7, 13], ['2024-01-01', 17, 3, 8, 14]],
  LV: [[OSS, 21, 5, 12]],
  MT: [[OSS, 18, 5, 7], ['2024-01-01', 18, 5, 7, 12]],
  NL: [[OSS, 21, 9]],
  PL: [[OSS, 23, 5, 8]],
  PT: [[OSS, 23, 6, 13]],
  RO: [[OSS, 19, 5, 9], ['2025-08-01', 21, 11]],
  SE: [[OSS, 25, 6, 12]],
  SI: [[OSS, 22, 5, 9.5]],
  SK: [[OSS, 20, 10], ['2023-01-01', 20, 5, 10], ['2025-01-01', 23, 5, 19]],
  XI: [[OSS, 20, 5]],
  Azores: [[OSS, 16, 4, 9]],
  Corsica: [[OSS, 20, 0.9, 2.1, 5.5, 10, 13]],
  Madeira: [[OSS, 22, 5, 12], ['2024-10-01', 22, 4, 12]],
};

const BUILT_IN = new Map(
  Object.entries(RATES).map(([place, rows]) => [
    place,
    rows.map(([from, standard, ...reduced]) => ({ from, rates: { standard, reduced } })),
  ]),
);

export type RatedPlace = Pick<Place, 'country' | 'region'>;

export const RATED_PLACES: RatedPlace[] = [
  ...Object.keys(RATES).flatMap((country) => (country.length === 2 ? { country } : [])),
  { country: 'FR', region: 'Corsica' },
  { country: 'PT', region: 'Azores' },
  { country: 'PT', region: 'Madeira' },
];

/** A place's rates on a day of supply, with a tenant's own rows laid over the table. Undefined where none are known. */
export function ratesOn({ country, region }: RatedPlace, day: Day, own: OwnRates[] = []): Rates | undefined {
  const builtIn = BUILT_IN.get(region ?? country)?.findLast(({ from }) => from <= day);
  if (own.length === 0) return builtIn?.rates;
  const since = builtIn?.from ?? '';
  const rates = { standard: builtIn?.rates.standard, reduced: builtIn?.rates.reduced ?? [] };
  const later = own.filter((row) => row.country === country && row.region === region && row.from >= since);
  for (const row of later.sort((a, b) => a.from.localeCompare(b.from))) {
    if (row.from > day) break;
    rates.standard = row.standard ?? rates.standard;
    rates.reduced = row.reduced ?? rates.reduced;
  }
  return rates.standard === undefined ? undefined : { standard: rates.standard, reduced: rates.reduced };
}

export function hasRate({ standard, reduced }: Rates, percent: number): boolean {
  return percent === standard || reduced.includes(percent);
}

const orList = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** "20, 10 or 5.5" */
export function listed(percents: number[]): string {
  return orList.format(percents.toSorted((a, b) => b - a).map(String));
}
