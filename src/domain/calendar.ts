/** A calendar day, `YYYY-MM-DD`. Days stay text, so that no server time zone can shift them. */
export type Day = string;

/** Both ends are inclusive. */
export interface Period {
  from: Day;
  to: Day;
}

const DAY_MS = 86_400_000;
const formats = new Map<string, Intl.DateTimeFormat>();

/** The day that an instant falls on in a time zone. */
export function dayIn(timeZone: string, instant: Date | number): Day {
  let format = formats.get(timeZone);
  if (!format) {
    // Swedish writes dates the ISO way.
    format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short' });
    formats.set(timeZone, format);
  }
  return format.format(instant);
}

export function addDays(day: Day, days: number): Day {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function yearOf(day: Day): number {
  return Number(day.slice(0, 4));
}
