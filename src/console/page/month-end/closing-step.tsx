import { useQuery } from '@tanstack/react-query';
import { Lock } from 'lucide-react';
import { addDays, type Day } from '../../../domain/calendar.js';
import { sumOf } from '../../../domain/money.js';
import type { Entry } from '../attention/wording.js';
import { api, patient } from '../core/api.js';
import { day, decimal, documentCount } from '../core/format.js';
import { t } from '../core/language.js';
import { monthName } from '../core/months.js';
import { fresh } from '../core/queries.js';
import { useSession } from '../core/session.js';
import { Form } from '../forms/form.js';
import { DialogButton } from '../ui/dialog.js';
import { Notice } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { numbering, openDuplicates, stuckSales } from './checks.js';
import { Step } from './step.js';

export function ClosingStep({ through }: { through: Day }) {
  const { closedThrough, today } = useSession();
  const isClosed = !!closedThrough && closedThrough >= through;
  const close = !isClosed && through < today && (
    <DialogButton
      look="primary"
      icon={Lock}
      dialog={<Closing from={closedThrough ? addDays(closedThrough, 1) : undefined} to={through} />}
    >
      {t('Monat abschließen', 'Close the month')}
    </DialogButton>
  );
  return (
    <Step title={t('Abschluss', 'Closing')} tone={isClosed && 'good'} actions={close}>
      <p className="quiet">
        {isClosed &&
          t(
            `Die Bücher sind bis zum ${day(closedThrough)} abgeschlossen.`,
            `The books are closed through ${day(closedThrough)}.`,
          )}
        {!isClosed && !close && t('Der Monat ist noch nicht vorbei.', 'The month is not over yet.')}
        {close &&
          t(
            `Danach lässt sich kein Beleg mehr auf den ${day(through)} oder früher datieren.`,
            `From then on no document can be dated ${day(through)} or earlier.`,
          )}
      </p>
    </Step>
  );
}

async function check(range: { from?: Day; to: Day }) {
  const [series, duplicates, sales, chain] = await Promise.all([
    numbering(range),
    openDuplicates(range),
    stuckSales(range),
    patient.call('GET /v1/ledger/verify', { query: range }),
  ]);
  const missing = sumOf(series, (row) => row.missing);
  const within = (entries: Entry[], field: string) => {
    const months = new Set(entries.map(({ subject }) => String(subject[field]).slice(0, 7)));
    return `${decimal(entries.length)} (${[...months]
      .sort()
      .map((month) => monthName(month))
      .join(', ')})`;
  };
  const obstacles = [
    missing > 0 && `${t('Fehlende Nummern', 'Missing numbers')}: ${decimal(missing)}`,
    duplicates.length > 0 &&
      `${t('Vielleicht doppelte Rechnungen', 'Possible duplicates')}: ${within(duplicates, 'issueDate')}`,
    sales.length > 0 && `${t('Ungeklärte Verkäufe', 'Unsettled sales')}: ${within(sales, 'soldOn')}`,
    !chain.ok &&
      `${t('Nachträglich veränderte Einträge', 'Entries altered afterwards')}: ${decimal(chain.problemCount)} (${chain.problems
        .slice(0, 5)
        .map(({ number, position }) => number ?? position)
        .join(', ')})`,
  ];
  return { obstacles: obstacles.filter((text) => text !== false), chain };
}

/** Closing covers all earlier open months too, so it checks them all, and the hash chain besides. */
function Closing(range: { from?: Day; to: Day }) {
  const query = useQuery({
    queryKey: ['closing', range],
    queryFn: () => check(range),
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  return (
    <Loaded query={fresh(query)}>
      {({ obstacles, chain }) =>
        obstacles.length > 0 ? (
          <Notice tone="bad">
            <strong>
              {t(
                'So lässt sich nicht abschließen. Bitte klären Sie zuerst:',
                'The books cannot be closed like this. Please settle first:',
              )}
            </strong>
            <ul>
              {obstacles.map((text) => (
                <li key={text}>{text}</li>
              ))}
            </ul>
          </Notice>
        ) : (
          <Form
            send={() => api.call('POST /v1/periods/close', { body: { through: range.to } })}
            submit={t('Endgültig abschließen', 'Close for good')}
            done={t('Abgeschlossen.', 'Closed.')}
          >
            <Notice tone="good">
              {t(
                `${documentCount(chain.documents)} geprüft: lückenlos und unverändert.`,
                `${documentCount(chain.documents)} checked: gapless and unaltered.`,
              )}
              <small>
                {t('Ende der Hash-Kette', 'Head of the hash chain')}: <code>{chain.head.hash}</code>
              </small>
            </Notice>
            <p>
              {t(
                `Der Abschluss gilt bis zum ${day(range.to)}, auch für alle früheren Monate. Er lässt sich nicht zurücknehmen.`,
                `This closes the books through ${day(range.to)}, all earlier months too. It cannot be undone.`,
              )}
            </p>
          </Form>
        )
      }
    </Loaded>
  );
}
