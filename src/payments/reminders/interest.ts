import { addDays, daysBetween, yearOf, type Day, type Period } from '../../domain/calendar.js';
import { addDecimals, scale, sumOf } from '../../domain/money.js';
import { RuleViolation } from '../../domain/rule-violation.js';

export interface BaseRate {
  from: Day;
  percent: number;
}

/** § 247 BGB. Each holds for its half-year only: one that is not known is never guessed from the one before. */
const BASE_RATES: Record<Day, number> = {
  '2023-01-01': 1.62,
  '2023-07-01': 3.12,
  '2024-01-01': 3.62,
  '2024-07-01': 3.37,
  '2025-01-01': 2.27,
  '2025-07-01': 1.27,
  '2026-01-01': 1.27,
  '2026-07-01': 1.52,
};

export interface Debt {
  /** What is open now. */
  openCents: number;
  /** The money that came in. The day of a payment still bears interest. */
  payments: { paidOn: Day; amountCents: number }[];
  isBusiness: boolean;
}

/** Simple interest on actual days (§ 288 BGB), with one row for each half-year and each balance. */
export function interestOn(debt: Debt, period: Period, ownRates: BaseRate[] = []) {
  const rows = [];
  for (let from = period.from; from <= period.to;) {
    const year = yearOf(from);
    const [start, end] = from < `${year}-07-01` ? ['01-01', '06-30'] : ['07-01', '12-31'];
    const later = debt.payments.filter(({ paidOn }) => paidOn >= from);
    const to = [period.to, `${year}-${end}`, ...later.map(({ paidOn }) => paidOn)].sort()[0]!;
    const ratePercent = addDecimals(baseRateOf(`${year}-${start}`, ownRates), debt.isBusiness ? 9 : 5);
    const owed = debt.openCents + sumOf(later, ({ amountCents }) => amountCents);
    const rateDays = scale(100, ratePercent, 1) * (daysBetween(from, to) + 1);
    const cents = scale(owed, rateDays, 10_000 * Temporal.PlainDate.from(from).daysInYear);
    if (cents > 0) rows.push({ from, to, ratePercent, cents });
    from = addDays(to, 1);
  }
  return rows;
}

function baseRateOf(from: Day, ownRates: BaseRate[]): number {
  const percent = ownRates.findLast((rate) => rate.from === from)?.percent ?? BASE_RATES[from];
  if (percent !== undefined) return percent;
  const message = `The base rate from ${from} is not known. Add the Bundesbank's figure to this setting.`;
  throw new RuleViolation('BASE_RATE_MISSING', [{ path: 'reminders.baseRates', message }]);
}
