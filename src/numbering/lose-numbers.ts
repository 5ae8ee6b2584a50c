import type { EntityManager } from 'typeorm';
import { RuleViolation, type Fault } from '../domain/rule-violation.js';
import type { Tenant } from '../tenants/tenant.entity.js';
import { patternsOf } from './change-series.js';
import { Counter } from './counter.entity.js';
import { LostNumbers } from './lost-numbers.entity.js';
import { formatNumber, readNumber } from './pattern.js';

export type LostRun = Pick<LostNumbers, 'series' | 'year' | 'firstValue' | 'lastValue' | 'firstNumber' | 'lastNumber'>;
type Explanation = Pick<LostNumbers, 'lostSince' | 'recordedAt' | 'actor' | 'reason'>;

/** The numbers that lie between the counters and the last ones that were given out. */
export async function runsUpTo(manager: EntityManager, tenant: Tenant, lastNumbers: string[]): Promise<LostRun[]> {
  const counters = await manager.findBy(Counter, { tenantId: tenant.id });
  const runs = new Map<string, LostRun>();
  for (const { series, pattern, year, value } of placesOf(tenant, lastNumbers)) {
    const drawn = counters.find((counter) => counter.series === series && counter.year === year)?.lastNumber ?? 0;
    const name = `${year} ${series}`;
    if (value <= (runs.get(name)?.lastValue ?? drawn)) continue;
    const [firstNumber, lastNumber] = [formatNumber(pattern, year, drawn + 1), formatNumber(pattern, year, value)];
    runs.set(name, { series, year, firstValue: drawn + 1, lastValue: value, firstNumber, lastNumber });
  }
  return [...runs.values()];
}

/** Records the runs, and moves the counters past them. Call it under the ledger lock. */
export async function loseNumbers(manager: EntityManager, tenantId: string, runs: LostRun[], why: Explanation) {
  for (const run of runs) {
    const { series, year, lastValue } = run;
    await manager.insert(LostNumbers, { tenantId, ...run, ...why });
    const { affected } = await manager.update(Counter, { tenantId, series, year }, { lastNumber: lastValue });
    if (!affected) await manager.insert(Counter, { tenantId, series, year, firstNumber: 1, lastNumber: lastValue });
  }
}

/** The last number of each series and year that has drawn one, as its present pattern writes it. */
export function lastNumbersOf({ series }: Tenant, counters: Counter[]): string[] {
  return counters
    .filter(({ firstNumber, lastNumber }) => lastNumber >= firstNumber)
    .map((counter) => formatNumber(series[counter.series]!.pattern, counter.year, counter.lastNumber));
}

function placesOf({ series: rules }: Tenant, numbers: string[]) {
  const patterns = Object.entries(rules).flatMap(([series, rule]) =>
    patternsOf(rule).map((pattern) => ({ series, pattern })),
  );
  const faults: Fault[] = [];
  const places = numbers.flatMap((number, index) => {
    for (const candidate of patterns) {
      const counted = readNumber(candidate.pattern, number);
      if (counted) return [{ ...candidate, ...counted }];
    }
    const known = Object.values(rules).map(({ pattern }) => pattern);
    const message = `It fits none of ${known.join(', ')}. If a series was added or changed since, put it again first.`;
    faults.push({ path: `lastNumbers[${index}]`, message });
    return [];
  });
  if (faults.length > 0) throw new RuleViolation('NUMBER_UNKNOWN', faults);
  return places;
}
