import { RuleViolation } from '../domain/rule-violation.js';
import type { SeriesRule } from '../tenants/tenant.entity.js';
import type { Change } from '../tenants/tenants.service.js';
import { Counter } from './counter.entity.js';
import { canCollide, countsPerYear, differOnlyInPadding, patternFault } from './pattern.js';
import type { SeriesDto, SeriesStartDto } from './series.dto.js';

const MAX_SERIES = 100;

const refusal = (path: string, message: string) => new RuleViolation('SERIES_INVALID', [{ path, message }]);
const isUsed = (counter: Counter) => counter.lastNumber >= counter.firstNumber;

/** Creates or changes a series, unless that would leave a gap or could repeat a number. */
export async function changeSeries(change: Change, name: string, { pattern, start }: SeriesDto): Promise<void> {
  const { manager, tenant, audit } = change;
  const fault = patternFault(pattern, start?.nextNumber ?? 1);
  if (fault) throw refusal('pattern', fault);
  const others = new Map(Object.entries(tenant.series));
  const before = others.get(name);
  others.delete(name);
  if (others.size >= MAX_SERIES) throw refusal('name', `A tenant can have at most ${MAX_SERIES} series.`);
  for (const [otherName, other] of others) {
    const rival = patternsOf(other).find((taken) => canCollide(taken, pattern));
    if (rival) throw refusal('pattern', `It could repeat a number of the series "${otherName}" (${rival}).`);
  }

  const counters = await manager.findBy(Counter, { tenantId: tenant.id, series: name });
  const rule = before && counters.some(isUsed) ? continued(before, pattern) : { pattern };
  if (before && countsPerYear(before.pattern) !== countsPerYear(pattern)) {
    await manager.delete(Counter, { tenantId: tenant.id, series: name });
  }
  const counter = start && startingCounter(pattern, start, counters);
  if (counter) await manager.save(Counter, { tenantId: tenant.id, series: name, ...counter });
  if (!counter && before?.pattern === pattern) return;
  tenant.series = { ...tenant.series, [name]: rule };
  audit('series.changed', { name, before: before?.pattern, pattern, start });
}

export function patternsOf({ pattern, formerPatterns = [] }: SeriesRule): string[] {
  return [...formerPatterns, pattern];
}

/** A series in use keeps its counters under a new pattern. */
function continued(before: SeriesRule, pattern: string): SeriesRule {
  if (countsPerYear(before.pattern) !== countsPerYear(pattern)) {
    throw refusal('pattern', 'A series in use cannot gain or lose its year: that would leave a gap. Add a new series.');
  }
  const formerPatterns = patternsOf(before).filter((former) => former !== pattern);
  // Counters never go back, so other padding alone cannot repeat a number.
  const rival = formerPatterns.find((former) => !differOnlyInPadding(former, pattern) && canCollide(former, pattern));
  if (rival) throw refusal('pattern', `It could repeat a number that was issued as ${rival}.`);
  return { pattern, formerPatterns };
}

/** The counter to store, unless it stands there already. */
function startingCounter(pattern: string, { year: given, nextNumber }: SeriesStartDto, counters: Counter[]) {
  const year = countsPerYear(pattern) ? given : 0;
  if (year === undefined) throw refusal('start.year', 'Is required, since this pattern counts per year.');
  const present = counters.find((counter) => counter.year === year);
  const next = (present?.lastNumber ?? 0) + 1;
  if (nextNumber === next) return undefined;
  if (!present || !isUsed(present)) return { year, firstNumber: nextNumber, lastNumber: nextNumber - 1 };
  const harm = nextNumber > next ? 'leave a gap' : 'repeat a number';
  throw refusal('start.nextNumber', `Numbers were issued, and the next is ${next}. ${nextNumber} would ${harm}.`);
}
