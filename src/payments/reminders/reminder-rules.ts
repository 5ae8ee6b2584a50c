import type { ReminderLetter } from '../../documents/reminder.js';
import { balanceOf } from '../../domain/account.js';
import { addDays, type Day } from '../../domain/calendar.js';
import { kindOf } from '../../domain/document-kinds.js';
import { sumOf } from '../../domain/money.js';
import { isBusiness as isBusinessBuyer } from '../../domain/tax/classes.js';
import { DEFAULT_PAY_WITHIN_DAYS, type ReminderLevelDto } from '../../tenants/reminder-settings.dto.js';
import type { Settings } from '../../tenants/settings.js';
import { hasSuggestedPayment, type Receivable } from '../standing.js';
import { interestOn } from './interest.js';

const DEFAULT_LEVELS: ReminderLevelDto[] = [{ afterDays: 7 }, { afterDays: 14 }, { afterDays: 14 }];
const FLAT_FEE_CENTS = 4000;
/** § 286 Abs. 3 BGB. It binds a consumer only if the invoice says so, and ours do not. */
const DAYS_UNTIL_DEFAULT = 30;

export const OBSTACLES = {
  NOTHING_OPEN: 'Nothing is open on this document.',
  NOT_OVERDUE: 'The invoice is not overdue on that day.',
  BEING_COLLECTED: 'The invoice is collected by direct debit.',
  PAYMENT_SUGGESTED: 'A bank transaction may be its payment. Match or ignore that first.',
  REMINDERS_PAUSED: 'Reminders are paused for this invoice.',
  REMINDED_ALREADY: 'It has a reminder of that day, or of a later one.',
  NO_FURTHER_LEVEL: 'It has had the reminder of the last level.',
};

export const levelsOf = ({ reminders }: Settings) => reminders?.levels ?? DEFAULT_LEVELS;

export const isPaused = ({ pausedUntil }: Receivable, today: Day) => pausedUntil !== null && today <= pausedUntil;

function dueDateOf({ account: { invoice } }: Receivable): Day {
  return [invoice.issueDate, invoice.dueDate ?? ''].sort()[1]!;
}

/** What forbids asking the buyer for money at all just now. */
export function holdOn(receivable: Receivable, today: Day): keyof typeof OBSTACLES | undefined {
  const { account, debits } = receivable;
  if (!kindOf(account.invoice).canBePaid || balanceOf(account).openCents <= 0) return 'NOTHING_OPEN';
  const isSettled = debits.some(({ status }) => status !== 'cancelled');
  const cameBack = account.payments.some(({ method, amountCents }) => method === 'directDebit' && amountCents < 0);
  const awaitsRun = account.invoice.directDebit && account.invoice.currency === 'EUR' && !isSettled && !cameBack;
  if (awaitsRun || debits.some(({ status }) => status === 'pending')) return 'BEING_COLLECTED';
  if (hasSuggestedPayment(receivable)) return 'PAYMENT_SUGGESTED';
  return isPaused(receivable, today) ? 'REMINDERS_PAUSED' : undefined;
}

export function obstacleTo(receivable: Receivable, settings: Settings, issueDate: Day, today: Day) {
  const { reminders } = receivable;
  const hold = holdOn(receivable, today);
  if (hold) return hold;
  if (issueDate <= dueDateOf(receivable)) return 'NOT_OVERDUE';
  if (reminders.some((reminder) => reminder.issueDate >= issueDate)) return 'REMINDED_ALREADY';
  return reminders.length >= levelsOf(settings).length ? 'NO_FURTHER_LEVEL' : undefined;
}

export function isDue(receivable: Receivable, settings: Settings, today: Day): boolean {
  if (obstacleTo(receivable, settings, today, today) || !receivable.account.invoice.dueDate) return false;
  const since = receivable.reminders.at(-1)?.issueDate ?? dueDateOf(receivable);
  return addDays(since, levelsOf(settings)[receivable.reminders.length]!.afterDays) <= today;
}

/** `postageCents` are the fees of all levels so far, before the flat fee is set off against them. */
export type Demand = Omit<ReminderLetter, 'id' | 'invoice' | 'createdAt'> & { postageCents: number };

/** Charges need the buyer to be in default. A date that is merely printed is not agreed, so it starts none. */
export function demandOf(receivable: Receivable, settings: Settings, issueDate: Day): Demand {
  const { account, reminders } = receivable;
  const { recipient, currency } = account.invoice;
  const levels = levelsOf(settings);
  const level = reminders.length + 1;
  const { payWithinDays = DEFAULT_PAY_WITHIN_DAYS, feeCents = 0, text } = levels[level - 1]!;
  const isBusiness = isBusinessBuyer(recipient);
  const byLaw = isBusiness ? addDays(dueDateOf(receivable), DAYS_UNTIL_DEFAULT) : issueDate;
  const lastFreeDay = [byLaw, reminders[0]?.issueDate ?? issueDate].sort()[0]!;
  const asksFor = (charge: 'interest' | 'flatFee') => levels.slice(0, level).some((one) => one[charge]);

  const { openCents } = balanceOf(account);
  const payments = account.payments.filter(({ method }) => method !== 'writeOff');
  const period = { from: addDays(lastFreeDay, 1), to: issueDate };
  const interest = asksFor('interest')
    ? interestOn({ openCents, payments, isBusiness }, period, settings.reminders?.baseRates)
    : [];
  const bearsFees = lastFreeDay < issueDate && currency === 'EUR';
  const postageCents = (reminders.at(-1)?.postageCents ?? 0) + (bearsFees ? feeCents : 0);
  const flatFeeCents = bearsFees && isBusiness && asksFor('flatFee') ? FLAT_FEE_CENTS : 0;
  return {
    seller: settings.seller,
    level,
    isLast: level === levels.length,
    issueDate,
    payBy: addDays(issueDate, payWithinDays),
    openCents,
    postageCents,
    feeCents: Math.max(0, postageCents - flatFeeCents),
    flatFeeCents,
    interestCents: sumOf(interest, ({ cents }) => cents),
    interest,
    text,
  };
}
