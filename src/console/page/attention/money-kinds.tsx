import { lazy } from 'react';
import { api } from '../core/api.js';
import { counted, day, joined, money } from '../core/format.js';
import { nameIn, t } from '../core/language.js';
import { addressOf } from '../core/router.js';
import { documentAddress } from '../documents/links.js';
import { Action } from '../ui/button.js';
import { DialogButton } from '../ui/dialog.js';
import { PROBLEMS } from '../words/problems.js';
import { linkTo, type OfInvoice } from './invoice-kinds.js';
import { Go, IfMay } from './remedies.js';
import type { Kinds } from './wording.js';

const MatchDialog = lazy(() => import('../bank/match-form.js'));

interface Transaction {
  transactionId: string;
  bookedOn: string;
  amountCents: number;
  currency: string;
  partyName?: string;
  text: string;
  number?: string;
}

export const MONEY_KINDS: Kinds = {
  bankTransaction: (s: Transaction) => ({
    title: t(
      `${money(s.amountCents, s.currency)} auf dem Konto zuordnen`,
      `Match ${money(s.amountCents, s.currency)} at the bank`,
    ),
    about: joined([
      day(s.bookedOn),
      s.partyName,
      s.number ? t(`vielleicht für ${s.number}`, `perhaps for ${s.number}`) : s.text,
    ]),
    remedy: (
      <IfMay>
        <DialogButton dialog={<MatchDialog id={s.transactionId} />}>{t('Zuordnen', 'Match')}</DialogButton>
      </IfMay>
    ),
    dismiss: t('Ignorieren', 'Ignore'),
  }),
  debitReturned: (s: OfInvoice & { amountCents: number }) => ({
    title: t(
      `Rücklastschrift über ${money(Math.abs(s.amountCents))}`,
      `A direct debit of ${money(Math.abs(s.amountCents))} came back`,
    ),
    about: (
      <>
        {linkTo(s)}{' '}
        {t(
          'ist wieder offen. Ziehen Sie erneut ein, oder mahnen Sie.',
          'is open again. Collect it once more, or send a reminder.',
        )}
      </>
    ),
    remedy: <Go to={documentAddress(s.invoiceId)}>{t('Zur Rechnung', 'Open the invoice')}</Go>,
  }),
  remindersNotSent: (s: { count: number; code: string }) => ({
    title: `${counted(s.count, ['Mahnung', 'Mahnungen'], ['reminder', 'reminders'])} ${t('nicht versandt', 'not sent')}`,
    about: nameIn(PROBLEMS, s.code),
    remedy: <Go to={addressOf('reminders')}>{t('Zu den Mahnungen', 'Go to the reminders')}</Go>,
  }),
  scheduleFailed: (s: { name: string; from: string; code: string; problem: string }) => ({
    title: t(
      `Serie „${s.name}“: Die Rechnung ab ${day(s.from)} fehlt`,
      `Schedule “${s.name}”: the invoice from ${day(s.from)} is missing`,
    ),
    about: nameIn(PROBLEMS, s.code),
    original: s.problem,
    remedy: <Go to={addressOf('schedule', { name: s.name })}>{t('Serie bearbeiten', 'Edit the schedule')}</Go>,
  }),
  schedulePeriodHeld: ({ name, from, to }: { name: string; from: string; to: string }) => ({
    title: t(`Serie „${name}“: vielleicht schon berechnet`, `Schedule “${name}”: perhaps invoiced already`),
    about: t(
      `Die Rechnung für ${day(from)} bis ${day(to)} könnte vor der Wiederherstellung hinausgegangen sein.`,
      `The invoice for ${day(from)} to ${day(to)} may have gone out before the restore.`,
    ),
    remedy: (
      <IfMay>
        <Action run={() => api.call('POST /v1/schedules/{name}/periods/{from}', { path: { name, from } })}>
          {t('Jetzt ausstellen', 'Issue it now')}
        </Action>
      </IfMay>
    ),
    dismiss: t('Überspringen', 'Skip it'),
    consequence: t('Dieser Zeitraum erhält keine Rechnung mehr.', 'This period will get no invoice.'),
  }),
};
