import { addDays, type Period } from '../../../domain/calendar.js';
import { day } from './format.js';

/** `YYYY-MM` */
export type Month = string;

export function addMonths(month: Month, months: number): Month {
  const date = new Date(`${month}-01`);
  date.setUTCMonth(date.getUTCMonth() + months);
  return date.toISOString().slice(0, 7);
}

export function periodOf(first: Month, months = 1): Period {
  return { from: `${first}-01`, to: addDays(`${addMonths(first, months)}-01`, -1) };
}

export const quarterOf = (month: Month) => periodOf(addMonths(month, -((Number(month.slice(5)) - 1) % 3)), 3);

export const quarterName = (month: Month) => `Q${Math.ceil(Number(month.slice(5)) / 3)} ${month.slice(0, 4)}`;

export function monthName(month: Month, options: Intl.DateTimeFormatOptions = { month: 'long', year: 'numeric' }) {
  return day(`${month}-01`, options);
}

/** A period as the tax reports name it: `2026-11` or `2026-Q3`. */
export function periodName(period: string): string {
  return period.includes('Q') ? period.split('-').reverse().join(' ') : monthName(period);
}
