/** A calendar day, `YYYY-MM-DD`. Days stay text, so that no server time zone can shift them. */
export type Day = string;

/** Both ends are inclusive. */
export interface Period {
  from: Day;
  to: Day;
}

export const DAY_MS = 86_400_000;
const MINUTE_MS = 60_000;
const zones = new Map<string, { format: Intl.DateTimeFormat; minute?: number; day: Day }>();

/** The day that an instant falls on in a time zone. Formatting is slow, so each zone remembers its last minute. */
export function dayIn(timeZone: string, instant: Date | number): Day {
  let zone = zones.get(timeZone);
  if (!zone) {
    // Swedish writes dates the ISO way.
    zone = { format: new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short' }), day: '' };
    zones.set(timeZone, zone);
  }
  const minute = Math.floor(Number(instant) / MINUTE_MS);
  if (zone.minute !== minute) Object.assign(zone, { minute, day: zone.format.format(instant) });
  return zone.day;
}

export function addDays(day: Day, days: number): Day {
  if (days === 0) return day;
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function daysBetween(from: Day, to: Day): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

export function yearOf(day: Day): number {
  return Number(day.slice(0, 4));
}
