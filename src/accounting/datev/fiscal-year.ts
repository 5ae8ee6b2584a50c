import { addDays, yearOf, type Day, type Period } from '../../domain/calendar.js';

/** The fiscal year that a day lies in. `start` is its first day, as `MM-DD`. */
export function fiscalYearOf(day: Day, start: string): Period {
  const year = yearOf(day) - (day.slice(5) < start ? 1 : 0);
  return { from: `${year}-${start}`, to: addDays(`${year + 1}-${start}`, -1) };
}
