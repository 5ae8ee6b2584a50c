import { addDays, type Period } from '../../domain/calendar.js';
import { locale } from './language.js';

/** `YYYY-MM`. */
export type Month = string;

export function addMonths(month: Month, months: number): Month {
  const date = new Date(`${month}-01`);
  date.setUTCMonth(date.getUTCMonth() + months);
  return date.toISOString().slice(0, 7);
}

export function periodOf(month: Month): Period {
  return { from: `${month}-01`, to: addDays(`${addMonths(month, 1)}-01`, -1) };
}

export function monthName(month: Month, parts: Intl.DateTimeFormatOptions = { month: 'long', year: 'numeric' }) {
  return new Date(`${month}-01`).toLocaleDateString(locale(), { ...parts, timeZone: 'UTC' });
}
