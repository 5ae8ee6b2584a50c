import type { Period } from '../../domain/calendar.js';
import { germanDate } from '../tables/german-text.js';
import type { Chart } from './chart.js';
import { DEBTOR_COLUMNS } from './debtor-columns.js';
import { EXTF_COLUMNS } from './extf-columns.js';
import { extfText } from './extf-text.js';
import { fiscalYearOf } from './fiscal-year.js';

const digits = (text: string) => text.replace(/\D/g, '');

/** `rest` are the fields from 15 on. `day` names the fiscal year. */
function header(format: string, chart: Chart, day: string, rest: string[], columns: { heading: string }[]): string {
  const fields = [
    `"EXTF";700;${format}`,
    digits(new Date().toISOString()),
    ';"RE";"";""',
    chart.settings.adviserNumber,
    chart.settings.clientNumber,
    digits(fiscalYearOf(day, chart.fiscalYearStart).from),
    chart.accountLength,
    ...rest,
    `"${chart.name.slice(3)}"`,
    ';;"";""',
  ];
  return `${fields.join(';')}\r\n${columns.map(({ heading }) => heading).join(';')}\r\n`;
}

/** The first two lines of a Buchungsstapel. `period` lies within one fiscal year. */
export function batchHeader(chart: Chart, period: Period, title: string): string {
  const [first, last] = [period.from, period.to].map((day) => germanDate(day).slice(3).replace('.', '/'));
  const description = extfText(`${title} ${first === last ? first : `${first}-${last}`}`, 30);
  // Financial accounting, no particular purpose, not locked.
  const rest = [digits(period.from), digits(period.to), description, '"";1;0;0;"EUR";;"";;'];
  return header('21;"Buchungsstapel";13', chart, period.from, rest, EXTF_COLUMNS);
}

export function debtorsHeader(chart: Chart, today: string, title: string): string {
  const rest = ['', '', extfText(title, 30), '"";;;;"";;"";;'];
  return header('16;"Debitoren/Kreditoren";5', chart, today, rest, DEBTOR_COLUMNS);
}
