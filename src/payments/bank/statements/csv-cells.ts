import { addDays, type Day } from '../../../domain/calendar.js';
import { Unreadable } from './transaction.js';
import { centsOf, dayOf, noDay, quoted } from './values.js';

// Spreadsheets write amounts and dates again in their own way. One cell can be ambiguous where its column is not.

const DECIMALS = /([.,])\d{1,2}\D*$/;
const SIGNED = /^(?<before>[-+(]?)(?<number>[\d.,]+)(?<after>[-)]?)$/;
const DATE = /^(\d{1,4})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d\d?)(?:[ T,].*)?$/;

export interface Style {
  /** The decimal mark. */
  mark: string;
  slashOrder?: 'dayFirst' | 'monthFirst';
}

export const decimalMarkIn = (cell: string) => DECIMALS.exec(cell)?.[1];

export function amountIn(cell: string, currency: string, columnMark: string): number {
  const bare = cell
    .normalize('NFKC')
    .replace(/[\s'’€]/g, '')
    .replace(currency, '')
    .replace(/[−–]/, '-');
  const { before, number = '', after } = SIGNED.exec(bare)?.groups ?? {};
  const mark = DECIMALS.exec(number)?.[1] ?? columnMark;
  const [whole = '', decimals = '', more] = number.split(mark);
  if (more !== undefined || !/^(\d*|[1-9]\d{0,2}([.,]\d{3})+)$/.test(whole) || number === '') {
    throw new Unreadable(`${quoted(cell)} is no amount.`);
  }
  if (decimals.length === 3 && /^[1-9]\d{0,2}$/.test(whole)) {
    throw new Unreadable(`${quoted(cell)} is ambiguous: the mark may separate thousands or decimals.`);
  }
  const cents = centsOf(`${whole.replace(/\D/g, '')}.${decimals}`, currency);
  return before === '-' || after ? 0 - cents : cents;
}

export function slashOrderIn(cell: string): Style['slashOrder'] {
  if (/^(1[3-9]|[23]\d)\//.test(cell)) return 'dayFirst';
  return /^\d\d?\/(1[3-9]|[23]\d)\//.test(cell) ? 'monthFirst' : undefined;
}

export const looksLikeDay = (cell: string) => DATE.test(cell);

export function dayInCell(cell: string, slashOrder: Style['slashOrder']): Day {
  // A spreadsheet's count of days, for the years 2009 to 2064.
  if (/^[45]\d{4}$/.test(cell)) return addDays('1899-12-30', Number(cell));
  const [, start = '', separator, middle, end] = DATE.exec(cell) ?? [];
  const [first, second, third] = [Number(start), Number(middle), Number(end)];
  if (start.length === 4) return dayOf(first, second, third) ?? noDay(cell);
  if (separator === '/' && !slashOrder && first !== second) {
    throw new Unreadable(`${quoted(cell)} is ambiguous: day and month may be swapped. Write it as 31.12.2026.`);
  }
  const isMonthFirst = separator === '/' && slashOrder === 'monthFirst';
  return (isMonthFirst ? dayOf(third, first, second) : dayOf(third, second, first)) ?? noDay(cell);
}
