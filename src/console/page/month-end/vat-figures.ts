import type { Period } from '../../../domain/calendar.js';
import { sumOf } from '../../../domain/money.js';
import { quiet, table, type Child } from '../dom.js';
import { money, t, wording } from '../language.js';
import { isClosed, type Context } from '../screen.js';
import { basisName, taxCaseName, vatReport, type VatRow } from '../vat.js';
import type { Finding } from './step.js';

function vatTable(rows: VatRow[], sumLabel: string): Child {
  if (rows.length === 0) return undefined;
  const name = ({ taxCase, country, vatRatePercent }: VatRow) =>
    (taxCase === 'oss' ? wording().country(country) : taxCaseName(taxCase)) +
    (vatRatePercent > 0 ? ` ${wording().percent(vatRatePercent)}` : '');
  return table(
    rows,
    [
      [t('Kz.', 'Line'), ({ returnLine }) => returnLine, 'line'],
      [t('Umsatz', 'Revenue'), name, 'text'],
      [t('Netto', 'Net'), ({ netCents }) => money(netCents), 'amount sum'],
      [t('Steuer', 'VAT'), ({ vatCents }) => money(vatCents), 'amount sum'],
    ],
    ['', sumLabel, money(sumOf(rows, ({ netCents }) => netCents)), money(sumOf(rows, ({ vatCents }) => vatCents))],
  );
}

/** OSS sales have a sum of their own, since their VAT does not go into the German return. */
export async function vatFigures(period: Period, context: Context): Promise<Finding> {
  const { data } = await vatReport(period);
  const tone = isClosed(context, period.to) ? 'good' : 'neutral';
  if (data.length === 0)
    return {
      tone,
      content: quiet(t('In diesem Monat gibt es keine Umsätze.', 'There is no revenue in this month.')),
    };
  const oss = data.filter(({ taxCase }) => taxCase === 'oss');
  const german = data.filter(({ taxCase }) => taxCase !== 'oss');
  const content = [
    quiet(`${t('Umsätze', 'Revenue')} ${basisName(context)}${t(', abzüglich Korrekturen.', ', less corrections.')}`),
    vatTable(german, t('Voranmeldung', 'German return')),
    vatTable(oss, 'One-Stop-Shop'),
  ];
  return { tone, content };
}
