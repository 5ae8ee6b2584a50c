import { sumOf } from '../../../domain/money.js';
import { countryName, joined, money, percent, wholeEuros } from '../core/format.js';
import { nameIn, t } from '../core/language.js';
import { periodName } from '../core/months.js';
import { CopyButton } from '../ui/copy.js';
import { Notice } from '../ui/layout.js';
import { Table, Two } from '../ui/table.js';
import { TAX_CASES } from '../words/names.js';
import { rowsOf } from './checks.js';
import type { TaxReport } from './tax-step.js';

// The three returns, laid out as their forms ask.

interface Row {
  taxCase: string;
  vatRatePercent: number;
  country: string;
  returnLine: string;
  vatId: string;
  kind: string;
  period: string;
  netCents: number;
  vatCents: number;
}

const net = (rows: Row[]) => sumOf(rows, ({ netCents }) => netCents);
const vat = (rows: Row[]) => sumOf(rows, ({ vatCents }) => vatCents);

/** The forms take a tax base in whole euros, with the cents dropped. */
function Entry({ cents, label, isWhole }: { cents: number; label: string; isWhole?: boolean }) {
  const euros = isWhole ? Math.trunc(cents / 100) : cents / 100;
  return (
    <>
      <strong>{isWhole ? wholeEuros(euros) : money(cents)}</strong>
      <CopyButton label={label} text={euros.toFixed(isWhole ? 0 : 2).replace('.', ',')} />
    </>
  );
}

function nameOf({ taxCase, vatRatePercent }: Row): string {
  if (taxCase === 'overstated') return t('Zu hoch ausgewiesene Steuer (§ 14c)', 'VAT shown but not due (§ 14c)');
  return joined([nameIn(TAX_CASES, taxCase), vatRatePercent > 0 && percent(vatRatePercent)], ' ');
}

export function VatReturn(report: TaxReport) {
  // OSS sales go into a return of their own.
  const rows = rowsOf<Row>(report).filter(({ taxCase }) => taxCase !== 'oss');
  const lines = [...Map.groupBy(rows, ({ returnLine }) => returnLine)].map(([line, of]) => ({
    line,
    name: [...new Set(of.map(nameOf))].join(', '),
    netCents: net(of),
    vatCents: vat(of),
    isVatOnly: line === '69',
  }));
  // At a rate other than 19 or 7, the form asks for the VAT in a line of its own.
  const other = lines.find(({ line }) => line === '35');
  if (other) lines.push({ ...other, line: '36', isVatOnly: true });
  if (report.badDebts?.netCents) {
    lines.push({
      line: '50',
      name: t('Davon Forderungsausfälle', 'Of these, bad debts'),
      netCents: report.badDebts.netCents,
      vatCents: 0,
      isVatOnly: false,
    });
  }
  return (
    <Table
      rows={lines}
      columns={[
        [
          t('Kennzahl', 'Line'),
          ({ line, name }) => (
            <Two below={name}>
              <strong>{line ? `Kz ${line}` : t('Ohne Kennzahl', 'No line')}</strong>
            </Two>
          ),
          'text',
        ],
        [
          t('Einzutragen', 'To enter'),
          ({ line, isVatOnly, netCents, vatCents }) =>
            line ? <Entry label={`Kz ${line}`} cents={isVatOnly ? vatCents : netCents} isWhole={!isVatOnly} /> : null,
          'amount',
        ],
        [t('Netto', 'Net'), ({ netCents }) => money(netCents), 'amount named'],
        [t('Steuer', 'VAT'), ({ vatCents }) => (vatCents ? money(vatCents) : null), 'amount named'],
      ]}
      foot={[t('Umsatzsteuer', 'VAT due'), null, null, money(vat(rows))]}
    />
  );
}

export const EcSalesList = (report: TaxReport) => (
  <Table
    rows={rowsOf<Row>(report)}
    columns={[
      [
        t('USt-IdNr.', 'VAT ID'),
        ({ vatId }) => (
          <>
            {vatId}
            <CopyButton label={vatId} text={vatId} />
          </>
        ),
        'tight',
      ],
      [t('Art', 'Kind'), ({ kind }) => (kind === 'L' ? t('Lieferung', 'Goods') : t('Sonstige Leistung', 'Services'))],
      [
        t('Einzutragen', 'To enter'),
        ({ netCents, vatId }) => <Entry label={`${t('Betrag', 'Amount')} ${vatId}`} cents={netCents} isWhole />,
        'amount',
      ],
      [t('Netto', 'Net'), ({ netCents }) => money(netCents), 'amount named'],
    ]}
  />
);

export function OssReturn(report: TaxReport) {
  const rows = rowsOf<Row>(report);
  const corrections = Object.values(
    Object.groupBy(rowsOf<Row>({ data: report.amendments }), ({ period, country }) => period + country),
  ).map((of = []) => ({ ...of[0]!, vatCents: vat(of) }));
  const unrated = report.exchangeRates?.filter(({ rate }) => rate === null).map(({ currency }) => currency) ?? [];
  return (
    <>
      {rows.length > 0 && (
        <Table
          rows={rows}
          columns={[
            [
              t('Land', 'Country'),
              ({ country, vatRatePercent }) => `${countryName(country)} ${percent(vatRatePercent)}`,
            ],
            [
              t('Netto', 'Net'),
              ({ netCents, country }) => <Entry label={`${t('Netto', 'Net')} ${country}`} cents={netCents} />,
              'amount named',
            ],
            [
              t('Steuer', 'VAT'),
              ({ vatCents, country }) => <Entry label={`${t('Steuer', 'VAT')} ${country}`} cents={vatCents} />,
              'amount named',
            ],
          ]}
          foot={[t('Summe', 'Sum'), money(net(rows)), money(vat(rows))]}
        />
      )}
      {corrections.length > 0 && (
        <Table
          rows={corrections}
          columns={[
            [
              t('Berichtigung früherer Quartale', 'Correction of earlier quarters'),
              ({ period, country }) =>
                `${t('Berichtigung', 'Correction')} ${periodName(period)}, ${countryName(country)}`,
            ],
            [
              t('Steuer', 'VAT'),
              ({ vatCents, country, period }) => <Entry label={`${period} ${country}`} cents={vatCents} />,
              'amount',
            ],
          ]}
        />
      )}
      {unrated.length > 0 && (
        <Notice tone="warning">
          {t(
            `Für ${unrated.join(', ')} fehlt der EZB-Kurs des Quartalsendes. Umgerechnet ist zum Kurs der Rechnungen.`,
            `The ECB's rate at the quarter's end is missing for ${unrated.join(', ')}. The invoices' own rates were used.`,
          )}
        </Notice>
      )}
    </>
  );
}
