import { yearOf } from '../../domain/calendar.js';
import { sumOf } from '../../domain/money.js';
import { countOf, type Run } from '../selection/days.js';
import type { Scope } from '../selection/scope.js';
import { column, type Table } from '../tables/table.js';
import { countersOf, gapsOf, type Counter } from './drawn-numbers.js';
import { selectedNumbers, type Numbers } from './selected-numbers.js';

const MAX_LISTED_GAPS = 100;

async function toRow(scope: Scope, counter: Counter, numbers: Numbers | undefined) {
  const { series, year, lost } = counter;
  const runs = numbers?.runs ?? [];
  const gaps = await gapsOf(scope, counter, runs);
  const [lowest, highest] = [runs[0]?.[0] ?? 1, runs.at(-1)?.[1] ?? 0];
  const isWithin = ([first, last]: Run) => first > lowest && last < highest;
  const absent = [...gaps, ...lost.map(({ run }) => run)].filter(isWithin);
  const listed = gaps.slice(0, MAX_LISTED_GAPS).map(([first, last]) => (first === last ? first : `${first}-${last}`));
  return {
    series,
    year: year === 0 ? null : year,
    firstNumber: numbers?.firstNumber ?? null,
    lastNumber: numbers?.lastNumber ?? null,
    documents: countOf(runs),
    // Numbers in between that belong to documents outside the selection, such as backdated ones.
    elsewhere: highest - lowest + 1 - countOf(runs) - countOf(absent),
    missing: countOf(gaps),
    gaps: listed.join(', '),
    lost: sumOf(lost, ({ run }) => countOf([run])),
    lostNumbers: lost.map(({ numbers, reason }) => `${numbers} (${reason})`).join(', '),
  };
}

/** One row a counter. Numbers that were recorded as lost after a restore are explained, and so not missing. */
export async function completenessReport(scope: Scope): Promise<Table<Awaited<ReturnType<typeof toRow>>>> {
  const { from, to } = scope.selection;
  const selected = await selectedNumbers(scope);
  const rows = [];
  for (const counter of await countersOf(scope, yearOf(from), yearOf(to))) {
    rows.push(await toRow(scope, counter, selected.get(`${counter.year} ${counter.series}`)));
  }
  return {
    title: 'Vollständigkeit',
    columns: [
      column('series', 'Nummernkreis'),
      column('year', 'Jahr', 'integer'),
      column('firstNumber', 'Erste Nummer'),
      column('lastNumber', 'Letzte Nummer'),
      column('documents', 'Belege', 'integer'),
      column('elsewhere', 'Dazwischen in anderen Zeiträumen', 'integer'),
      column('missing', 'Fehlend', 'integer'),
      column('gaps', 'Lücken'),
      column('lost', 'Als verloren erfasst', 'integer'),
      column('lostNumbers', 'Verlorene Nummern'),
    ],
    totals: ['documents', 'missing', 'lost'],
    pages: [rows.filter(({ documents, missing, lost }) => documents + missing + lost > 0)],
  };
}
