import type { Period } from '../../../domain/calendar.js';
import { money } from '../core/format.js';
import { nameIn, t, type Words } from '../core/language.js';
import { useAnswer } from '../core/queries.js';
import { Facts } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { ReportFiles } from './files.js';

const CAUSES: Record<string, Words> = {
  invoice: ['Rechnungen, die zu anderer Zeit zählen', 'Invoices that count at another time'],
  supply: ['Leistungen, die zu anderer Zeit berechnet wurden', 'Supplies invoiced at another time'],
  payment: ['Zahlungseingänge', 'Payments received'],
  refund: ['Erstattungen', 'Refunds'],
  correction: ['Korrekturen, die zu anderer Zeit zählen', 'Corrections that count at another time'],
  replacement: ['Ersetzte Rechnungen', 'Replaced invoices'],
  cashDiscount: ['Skonto', 'Cash discounts'],
  badDebt: ['Forderungsausfälle', 'Bad debts'],
};

/** Why the return's VAT is not the journal's. */
export function Bridge({ period }: { period: Period }) {
  const query = useAnswer('GET /v1/reports/vat-details', { query: { ...period, limit: 0 } });
  return (
    <Loaded query={query}>
      {({ totals, bridge }) => (
        <>
          <Facts
            of={[
              [t('Steuer im Rechnungsausgangsbuch', 'VAT in the journal'), money(totals.journalVatCents ?? 0)],
              ...bridge.map(({ cause, vatCents }): [string, string] => [nameIn(CAUSES, cause), money(vatCents)]),
              [
                t('Steuer, die in diesem Zeitraum zählt, mit OSS', 'VAT that counts in this period, with OSS'),
                <strong>{money(totals.vatCents ?? 0)}</strong>,
              ],
            ]}
          />
          <ReportFiles
            title={t('Jeder Beleg dahinter', 'Each document behind it')}
            report="vat-details"
            query={period}
          />
        </>
      )}
    </Loaded>
  );
}
