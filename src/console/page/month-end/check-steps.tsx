import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Period } from '../../../domain/calendar.js';
import { sumOf } from '../../../domain/money.js';
import Entries from '../attention/entries.js';
import type { Entry } from '../attention/wording.js';
import { decimal, documentCount } from '../core/format.js';
import { t } from '../core/language.js';
import { addressOf } from '../core/router.js';
import { SOURCE_NAMES, useConnections } from '../shops/connection.js';
import { Notice } from '../ui/layout.js';
import { Explained, Loaded } from '../ui/loaded.js';
import { explainProblem } from '../words/explain.js';
import { SOURCES } from '../words/names.js';
import { numbering, openDuplicates, stuckSales, unmatchedMoney } from './checks.js';
import { Step } from './step.js';

const LISTED = 10;

export function NumbersStep({ period }: { period: Period }) {
  const query = useQuery({ queryKey: ['numbering', period], queryFn: () => numbering(period) });
  const isWhole = query.data?.every(({ missing }) => missing === 0);
  return (
    <Step title={t('Lückenlose Nummern', 'Gapless numbers')} tone={query.isSuccess && (isWhole ? 'good' : 'bad')}>
      <Loaded query={query}>
        {(rows) => (
          <>
            <p className="quiet">
              <a href={addressOf('documents', { ...period })}>
                {documentCount(sumOf(rows, ({ documents }) => documents))}
              </a>
              {rows.map(
                ({ firstNumber: first, lastNumber: last }) =>
                  first && `, ${first}${first === last ? '' : ` – ${last}`}`,
              )}
              . {isWhole && t('Keine Nummer fehlt.', 'No number is missing.')}
            </p>
            {rows.map(
              ({ missing, gaps }, index) =>
                missing > 0 && <Notice key={index} tone="bad">{`${t('Es fehlen', 'Missing')}: ${gaps}`}</Notice>,
            )}
            {rows.map(
              ({ lostNumbers }, index) =>
                lostNumbers && (
                  <Notice
                    key={index}
                    tone="neutral"
                  >{`${t('Nach einer Wiederherstellung als verloren vermerkt', 'Recorded as lost after a restore')}: ${lostNumbers}`}</Notice>
                ),
            )}
          </>
        )}
      </Loaded>
    </Step>
  );
}

interface Props {
  title: string;
  name: string;
  period: Period;
  find: (period: Period) => Promise<Entry[]>;
  calm: string;
  trouble?: ReactNode[];
}

/** The month's part of the attention list, with the same actions. */
function WaitingStep({ title, name, period, find, calm, trouble = [] }: Props) {
  const query = useQuery({ queryKey: [name, period], queryFn: () => find(period) });
  return (
    <Step title={title} tone={query.isSuccess && (query.data.length + trouble.length === 0 ? 'good' : 'warning')}>
      {trouble}
      <Loaded query={query}>
        {(entries) => (
          <>
            {entries.length === 0 ? <p className="quiet">{calm}</p> : <Entries entries={entries.slice(0, LISTED)} />}
            {entries.length > LISTED && (
              <p className="quiet">
                {t(`Und ${decimal(entries.length - LISTED)} weitere.`, `And ${decimal(entries.length - LISTED)} more.`)}
              </p>
            )}
          </>
        )}
      </Loaded>
    </Step>
  );
}

export const DuplicatesStep = ({ period }: { period: Period }) => (
  <WaitingStep
    title={t('Doppelte Rechnungen', 'Duplicate invoices')}
    name="duplicates"
    period={period}
    find={openDuplicates}
    calm={t('Kein Verdacht ist offen.', 'No suspicion is open.')}
  />
);

export const BankStep = ({ period }: { period: Period }) => (
  <WaitingStep
    title="Bank"
    name="unmatched"
    period={period}
    find={unmatchedMoney}
    calm={t('Kein eingelesener Umsatz dieses Monats wartet.', 'No imported transaction of this month is waiting.')}
  />
);

export function ShopsStep({ period }: { period: Period }) {
  const { data } = useConnections();
  const connected = SOURCE_NAMES.filter((source) => data?.[source]);
  if (connected.length === 0) return null;
  const trouble = connected.flatMap((source) => {
    const problem = data?.[source]?.problem;
    if (!problem) return [];
    return (
      <Notice key={source} tone="warning">
        {t(`Verkäufe von ${SOURCES[source]} können fehlen.`, `Sales from ${SOURCES[source]} may be missing.`)}{' '}
        <Explained {...explainProblem(problem)} />
      </Notice>
    );
  });
  return (
    <WaitingStep
      title={connected.map((source) => SOURCES[source]).join(', ')}
      name="stuck"
      {...{ period, trouble }}
      find={stuckSales}
      calm={t('Kein Verkauf dieses Monats ist zu klären.', 'No sale of this month needs settling.')}
    />
  );
}
