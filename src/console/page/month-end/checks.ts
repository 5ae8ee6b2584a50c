import type { Period } from '../../../domain/calendar.js';
import { get, type Report, type Schemas } from '../api.js';
import { documentLink } from '../documents.js';
import { h, notice, quiet, small, table } from '../dom.js';
import { fileLine } from '../files.js';
import { count, documentCount, money, t } from '../language.js';
import { addressOf } from '../screen.js';
import { connectionNotice, stripeConnection } from '../stripe.js';
import type { Finding, Step } from './step.js';

const LISTED = 10;

interface SeriesRow {
  series: string;
  firstNumber: string | null;
  lastNumber: string | null;
  documents: number;
  /** Numbers between the first and the last that belong to other months. */
  elsewhere: number;
  gaps: string;
}

interface DuplicateRow {
  number: string;
  duplicateOf: string;
  recipientName: string;
  grossCents: number;
}

export async function checkNumbers(period: Period): Promise<Finding> {
  const { data, totals } = await get<Report<SeriesRow, 'documents' | 'missing'>>('reports/completeness', { ...period });
  if (data.length === 0)
    return {
      tone: 'good',
      content: quiet(t('In diesem Monat gibt es keine Belege.', 'There are no documents in this month.')),
    };
  const isWhole = totals.missing === 0;
  const gaps = data.map(({ series, gaps }) => gaps && small(`${series}: ${gaps}`));
  const all = h('a', { href: addressOf('documents', { ...period }) }, documentCount(totals.documents));
  const content = [
    isWhole
      ? quiet(all, t('. Keine Nummer fehlt.', '. No number is missing.'))
      : notice('bad', `${t('Fehlende Nummern', 'Missing numbers')}: ${count(totals.missing)}`, gaps),
    table(data, [
      [t('Erste Nummer', 'First number'), ({ firstNumber }) => firstNumber],
      [t('Letzte Nummer', 'Last number'), ({ lastNumber }) => lastNumber],
      [
        t('Davon in anderen Monaten', 'Of these in other months'),
        ({ elsewhere }) => count(elsewhere),
        'amount wide-only',
      ],
      [t('Belege', 'Documents'), ({ documents }) => count(documents), 'amount'],
    ]),
  ];
  return { tone: isWhole ? 'good' : 'bad', content };
}

export async function checkDuplicates(period: Period): Promise<Finding> {
  const found = await get<Report<DuplicateRow>>('reports/duplicates', { ...period, limit: LISTED });
  if (found.count === 0) {
    return {
      tone: 'good',
      content: quiet(t('Keine Rechnung gleicht einer anderen.', 'No invoice looks like another.')),
    };
  }
  const text = t(
    'Rechnungen mit Empfänger, Tag und Betrag einer früheren',
    'Invoices with the recipient, day and total of an earlier one',
  );
  const content = [
    notice('warning', `${text}: ${count(found.count)}`),
    table(found.data, [
      [t('Rechnung', 'Invoice'), ({ number }) => documentLink(number)],
      [t('Gleicht', 'Looks like'), ({ duplicateOf }) => documentLink(duplicateOf)],
      [t('Empfänger', 'Recipient'), ({ recipientName }) => recipientName, 'text wide-only'],
      [t('Brutto', 'Gross'), ({ grossCents }) => money(grossCents), 'amount'],
    ]),
    found.count > LISTED &&
      h('div', 'files', fileLine(t('Ganze Liste', 'Whole list'), 'reports/duplicates', { ...period })),
  ];
  return { tone: 'warning', content };
}

export async function checkStripe(period: Period): Promise<Finding> {
  const connection = await stripeConnection();
  if (!connection)
    return { tone: 'good', content: quiet(t('Stripe ist nicht verbunden.', 'Stripe is not connected.')) };
  const [report, unsettled] = await Promise.all([
    get<Report<never, 'differenceCents'>>('reports/stripe', { ...period, limit: 0 }),
    get<{ data: unknown[] }>('stripe/sales', { status: 'needsAttention', limit: 1 }),
  ]);
  const { differenceCents } = report.totals;
  const sales = `${t('Verkäufe in diesem Monat', 'Sales in this month')}: ${count(report.count)}.`;
  const difference = `${t('Differenz zu den Belegen', 'Difference from the documents')}: ${money(differenceCents)}.`;
  const toSettle = h(
    'a',
    { href: addressOf('stripe') },
    t('Es gibt Verkäufe zu klären.', 'Some sales need attention.'),
  );
  const isSettled = differenceCents === 0 && unsettled.data.length === 0;
  const content = [
    connectionNotice(connection),
    isSettled
      ? quiet(`${sales} ${difference}`)
      : notice('warning', `${sales} ${difference} `, unsettled.data.length > 0 && toSettle),
    h('div', 'files', fileLine(t('Stripe-Abgleich', 'Stripe reconciliation'), 'reports/stripe', { ...period })),
  ];
  return { tone: isSettled && !connection.problem ? 'good' : 'warning', content };
}

/** It reads every document of all years, so it waits to be asked. */
export async function offerVerification(step: Step): Promise<Finding> {
  const text = t(
    'Rechnet die Hash-Kette aller Belege und Zahlungen nach.',
    'Recomputes the hash chain of all documents and payments.',
  );
  const button = h('button', { onclick: () => step.refresh(verify) }, t('Jetzt prüfen', 'Verify now'));
  return { tone: 'neutral', content: h('div', 'row apart', quiet(text), button) };
}

async function verify(): Promise<Finding> {
  const { ok, documents, head, problems, problemCount } = await get<Schemas['Verification']>('ledger/verify');
  if (ok) {
    const end = small(
      t(`Ende der Kette: Position ${head.position}, `, `Head of the chain: position ${head.position}, `),
      h('code', '', head.hash),
    );
    const text = `${documentCount(documents)} ${t('geprüft. Die Kette ist unversehrt.', 'verified. The chain is intact.')}`;
    return { tone: 'good', content: quiet(text, documents > 0 && end) };
  }
  const listed = problems
    .slice(0, LISTED)
    .map(({ number, position, detail }) => h('small', { lang: 'en' }, `${number ?? position}: ${detail}`));
  return {
    tone: 'bad',
    content: notice('bad', `${t('Abweichungen in der Kette', 'Faults in the chain')}: ${count(problemCount)}`, listed),
  };
}
