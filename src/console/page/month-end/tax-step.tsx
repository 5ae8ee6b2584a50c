import type { Schemas } from 'einmal/client';
import { useState, type ReactNode } from 'react';
import type { Period } from '../../../domain/calendar.js';
import { sumOf } from '../../../domain/money.js';
import { money } from '../core/format.js';
import { nameIn, t } from '../core/language.js';
import { periodName } from '../core/months.js';
import { useAnswer } from '../core/queries.js';
import { useSession } from '../core/session.js';
import { Notice } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { TAX_RETURNS, VAT_BASES } from '../words/names.js';
import { Step } from './step.js';

export type TaxReport = Schemas['TaxReportAnswer'];

interface Props {
  report: 'vat' | 'ec-sales' | 'oss';
  period: Period;
  periodTitle: string;
  /** A return that few sellers file is shown only where it has something to say. */
  isOptional?: boolean;
  actions?: ReactNode;
  figures: (report: TaxReport) => ReactNode;
  children?: ReactNode;
}

/** One return: its figures, and what has changed or must be filed besides. */
export function TaxStep({ report, period, periodTitle, isOptional, actions, figures: Figures, children }: Props) {
  const { closedThrough, today } = useSession();
  const query = useAnswer(`GET /v1/reports/${report}`, { query: period });
  const { data } = query;
  const change = data?.changedSinceClose;
  const hasChanged = !!change && (change.netCents !== 0 || change.vatCents !== 0);
  const amended = Object.entries(Object.groupBy(data?.amendments ?? [], (row) => String(row.period)));
  const hasFigures = hasChanged || !!data?.count || amended.length > 0;
  // Once shown it stays, or choosing an empty period would take the choice away.
  const [isShown, setShown] = useState(!isOptional);
  if (!isShown && (hasFigures || query.error)) setShown(true);
  if (!isShown) return null;
  const isClosed = !!closedThrough && closedThrough >= period.to;
  const difference = (netCents: number, vatCents: number) =>
    t(`${money(netCents)} netto und ${money(vatCents)} Steuer`, `${money(netCents)} net and ${money(vatCents)} VAT`);
  return (
    <Step
      title={`${nameIn(TAX_RETURNS, report)} ${periodTitle}`}
      tone={hasChanged ? 'warning' : query.isSuccess && isClosed && 'good'}
      actions={actions}
    >
      <Loaded query={query}>
        {(answer) => (
          <>
            {hasChanged && (
              <Notice tone="warning">
                <strong>
                  {t(
                    `Seit dem Abschluss geändert, um ${difference(change.netCents, change.vatCents)}.`,
                    `Changed since the close, by ${difference(change.netCents, change.vatCents)}.`,
                  )}
                </strong>{' '}
                {t(
                  'Geben Sie eine berichtigte Meldung mit den Zahlen unten ab.',
                  'File an amended return with the figures below.',
                )}
              </Notice>
            )}
            {period.to >= today && (
              <Notice tone="neutral">
                {t(
                  'Der Zeitraum läuft noch. Die Zahlen sind vorläufig.',
                  'The period is still running, so the figures are provisional.',
                )}
              </Notice>
            )}
            {answer.count > 0 ? (
              <Figures {...answer} />
            ) : (
              <p className="quiet">{t('In diesem Zeitraum zählt kein Umsatz.', 'No revenue counts in this period.')}</p>
            )}
            {report !== 'oss' &&
              amended.map(([earlier, rows = []]) => (
                <Notice key={earlier} tone="warning">
                  <strong>
                    {t(`Berichtigung für ${periodName(earlier)}:`, `Amendment for ${periodName(earlier)}:`)}
                  </strong>{' '}
                  {difference(
                    sumOf(rows, (row) => Number(row.netCents)),
                    sumOf(rows, (row) => Number(row.vatCents ?? 0)),
                  )}{' '}
                  {t(
                    'wurden jetzt gebucht, gehören aber dorthin. In den Zahlen oben sind sie nicht enthalten.',
                    'were booked now but belong there. The figures above do not include them.',
                  )}
                </Notice>
              ))}
            {report === 'oss' && answer.count === 0 && amended.length > 0 && <Figures {...answer} />}
            {report === 'vat' && answer.basis && (
              <small>
                {t(
                  `Gezählt ${nameIn(VAT_BASES, answer.basis)}. Nur Umsätze: Die Vorsteuer kommt aus Ihrer Buchhaltung.`,
                  `Counted ${nameIn(VAT_BASES, answer.basis)}. Sales only: input VAT comes from your bookkeeping.`,
                )}
              </small>
            )}
          </>
        )}
      </Loaded>
      <div className="row">{children}</div>
    </Step>
  );
}
