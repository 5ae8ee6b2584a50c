import type { Answer } from 'einmal/client';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { money, wholeEuros } from '../core/format.js';
import { t } from '../core/language.js';
import { monthName, periodOf } from '../core/months.js';
import { addressOf, setQuery } from '../core/router.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/layout.js';

/** A bar for each month, which leads to its documents. */
export function Revenue({ year, revenue: { months } }: Answer<'GET /v1/overview'>) {
  const highest = Math.max(1, ...months.map(({ netCents }) => netCents));
  const step = (other: number, icon: typeof ChevronLeft) => (
    <Button icon={icon} label={String(other)} onClick={() => setQuery({ year: other })} />
  );
  return (
    <Card
      title={`${t('Umsatz', 'Revenue')} ${year}`}
      about={t(
        'Netto nach Belegdatum, abzüglich Korrekturen, wie im Rechnungsausgangsbuch. Die Voranmeldung kann einen Beleg in einem anderen Monat zählen.',
        'Net by date of issue, less corrections, as in the journal. The VAT return may count a document in another month.',
      )}
      actions={
        <>
          {step(year - 1, ChevronLeft)}
          {step(year + 1, ChevronRight)}
        </>
      }
    >
      <ol className="chart">
        {months.map(({ month, netCents }) => (
          <li key={month}>
            <a href={addressOf('documents', { ...periodOf(month) })} title={`${monthName(month)}: ${money(netCents)}`}>
              <span>{monthName(month, { month: 'short' })}</span>
              <span className="bar" style={{ '--share': Math.max(0, netCents) / highest } as React.CSSProperties} />
              <small>{netCents ? wholeEuros(netCents / 100) : '–'}</small>
            </a>
          </li>
        ))}
      </ol>
    </Card>
  );
}
