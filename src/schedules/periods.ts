import { addDays, type Day, type Period } from '../domain/calendar.js';

const MONTHS = { month: 1, quarter: 3, year: 12 };
export type Interval = keyof typeof MONTHS;
export const INTERVALS = Object.keys(MONTHS) as Interval[];

export interface Rhythm {
  every: Interval;
  startsOn: Day;
  /** The last day on which a period may begin. */
  endsOn?: Day | null;
}

/** The periods that begin after a day. Each is counted from the start, so 31 January leads to 28 February and 31 March. */
export function* periodsOf({ every, startsOn, endsOn }: Rhythm, after?: Day | null): Generator<Period, undefined> {
  const start = Temporal.PlainDate.from(startsOn);
  const dayOf = (index: number) => start.add({ months: index * MONTHS[every] }).toString();
  for (let index = 0, from = startsOn; !endsOn || from <= endsOn;) {
    const next = dayOf(++index);
    if (!after || from > after) yield { from, to: addDays(next, -1) };
    from = next;
  }
}

export function startOf(day: Day, timeZone: string): Date {
  return new Date(Temporal.PlainDate.from(day).toZonedDateTime(timeZone).epochMilliseconds);
}
