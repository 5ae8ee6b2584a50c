import type { Period } from '../../domain/calendar.js';
import { germanDate } from '../tables/german-text.js';
import type { Books } from './books.js';
import { EXTF_COLUMNS } from './extf-columns.js';
import { extfText } from './extf-text.js';
import { fiscalYearOf } from './fiscal-year.js';

const digits = (text: string) => text.replace(/\D/g, '');

/** The first two lines of a Buchungsstapel. `period` lies within one fiscal year. */
export function extfHeader(books: Books, period: Period, createdAt: Date, sandbox: boolean): string {
  const [first, last] = [period.from, period.to].map((day) => germanDate(day).slice(3).replace('.', '/'));
  const description = `${sandbox ? 'TEST' : 'Rechnungen'} ${first === last ? first : `${first}-${last}`}`;
  const fields = [
    '"EXTF";700;21;"Buchungsstapel";13',
    digits(createdAt.toISOString()),
    ';"RE";"";""',
    books.settings.adviserNumber,
    books.settings.clientNumber,
    digits(fiscalYearOf(period.from, books.fiscalYearStart).from),
    books.accountLength,
    digits(period.from),
    digits(period.to),
    extfText(description, 30),
    // Financial accounting, no particular purpose, not locked.
    '"";1;0;0;"EUR";;"";;',
    `"${books.chart.slice(3)}"`,
    ';;"";""',
  ];
  return `${fields.join(';')}\r\n${EXTF_COLUMNS.map(({ heading }) => heading).join(';')}\r\n`;
}
