import { dayIn, type Day } from '../../domain/calendar.js';
import type { Form } from './reading.js';

const GERMAN = /^(?<day>\d{1,2})\. ?(?<month>\d{1,2})\. ?(?<year>\d{4})$/;
const YEAR_FIRST = /^(?<year>\d{4})[-/.](?<month>\d{1,2})[-/.](?<day>\d{1,2})$/;
const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

export const day: Form<Day> = {
  read(value, reading) {
    const written = typeof value === 'string' ? inIsoForm(value.trim()) : '';
    const [, date, time, offset] = ISO.exec(written) ?? [];
    if (!date) {
      const cause = /^\d{1,2}[/-]\d{1,2}[/-]\d+$/.test(written) ? 'Is ambiguous: day and month may be swapped. ' : '';
      return reading.refuse(`${cause}Write a date as 2026-05-02 or 02.05.2026.`);
    }
    if (!exists(date)) return reading.refuse('There is no such day.');
    if (!time) return date;
    if (!offset) return reading.refuse('A time without an offset is ambiguous. Add one, or send only the date.');
    const instant = Date.parse(`${date}T${time}${offset.length === 3 ? `${offset}:00` : offset.toUpperCase()}`);
    const local = Number.isNaN(instant) ? '' : dayIn(reading.timeZone, instant);
    return exists(local) ? local : reading.refuse('There is no such time.');
  },
  schema: { type: 'string', format: 'date' },
};

function inIsoForm(written: string): string {
  if (ISO.test(written)) return written;
  const { year, month = '', day = '' } = (YEAR_FIRST.exec(written) ?? GERMAN.exec(written))?.groups ?? {};
  return year ? `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}` : written;
}

/** `Date` takes 30 February for a day in March, which changes the day of the month. */
function exists(date: string): boolean {
  return date.length === 10 && date >= '1900' && new Date(date).getUTCDate() === Number(date.slice(8));
}
