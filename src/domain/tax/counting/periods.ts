import type { Day, Period } from '../../calendar.js';

/** `2026-11`. */
export const monthOf = (day: Day) => day.slice(0, 7);

/** `2026-Q4`. */
export const quarterOf = (day: Day) => `${day.slice(0, 4)}-Q${Math.ceil(Number(day.slice(5, 7)) / 3)}`;

/** The last day of the month that is `months` after this day's. */
export function monthEnd(day: Day, months = 0): Day {
  return new Date(Date.UTC(Number(day.slice(0, 4)), Number(day.slice(5, 7)) + months, 0)).toISOString().slice(0, 10);
}

/** The days of a month or a quarter. */
export function daysOf(period: string): Period {
  if (period[5] !== 'Q') return { from: `${period}-01`, to: monthEnd(period) };
  const from = `${period.slice(0, 5)}${String(Number(period[6]) * 3 - 2).padStart(2, '0')}-01`;
  return { from, to: monthEnd(from, 2) };
}

export const earlier = (a: Day, b: Day) => (a < b ? a : b);
export const later = (a: Day, b: Day) => (a > b ? a : b);
