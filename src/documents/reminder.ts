import type { Day } from '../domain/calendar.js';
import type { Invoice, Language } from '../domain/invoice.js';
import type { Seller } from '../domain/party.js';

/** All that a reminder says. It is no invoice, and bears no VAT. */
export interface ReminderLetter {
  id: string;
  invoice: Invoice;
  /** Today's, so that the bank account is current. */
  seller: Seller;
  /** From 1. */
  level: number;
  isLast?: boolean;
  issueDate: Day;
  payBy: Day;
  createdAt: string;
  /** Of the invoice itself. */
  openCents: number;
  feeCents: number;
  /** § 288 Abs. 5 BGB. It is no part of `feeCents`. */
  flatFeeCents?: number;
  interestCents: number;
  interest?: { from: Day; to: Day; ratePercent: number; cents: number }[];
  /** The seller's own words, in place of the opening. */
  text?: string;
}

const GERMAN = {
  first: 'Zahlungserinnerung',
  later: (count: number): string => (count === 1 ? 'Mahnung' : `${count}. Mahnung`),
  last: 'Letzte Mahnung',
  about: (number: string) => `zur Rechnung ${number}`,
  date: 'Datum',
  greeting: 'Guten Tag,',
  firstOpening: 'für die folgende Rechnung ist bei uns noch nicht der volle Betrag eingegangen.',
  laterOpening: 'trotz unserer Erinnerung ist die folgende Rechnung noch offen.',
  invoice: (number: string, day: string) => `Rechnung ${number} vom ${day}`,
  settled: 'bereits ausgeglichen',
  fee: 'Mahnkosten',
  flatFee: 'Verzugspauschale (§ 288 Abs. 5 BGB)',
  interest: 'Verzugszinsen',
  perYear: 'p. a.',
  total: 'Zu zahlen',
  request: (amount: string, day: string) => `Bitte zahlen Sie ${amount} bis zum ${day}.`,
  warning: 'Danach behalten wir uns vor, die Forderung ohne weitere Nachricht gerichtlich geltend zu machen.',
  crossed: 'Falls Sie inzwischen gezahlt haben, ist dieses Schreiben gegenstandslos.',
  closing: 'Mit freundlichen Grüßen',
};

const ENGLISH: typeof GERMAN = {
  first: 'Payment reminder',
  later: (count) => (count === 1 ? 'Overdue notice' : `Overdue notice no. ${count}`),
  last: 'Final notice',
  about: (number) => `for invoice ${number}`,
  date: 'Date',
  greeting: 'Hello,',
  firstOpening: 'We have not yet received the full amount of the following invoice.',
  laterOpening: 'Despite our reminder, the following invoice is still open.',
  invoice: (number, day) => `Invoice ${number} of ${day}`,
  settled: 'already settled',
  fee: 'Reminder costs',
  flatFee: 'Fixed sum for late payment (§ 288 (5) BGB)',
  interest: 'Interest for late payment',
  perYear: 'p.a.',
  total: 'To pay',
  request: (amount, day) => `Please pay ${amount} by ${day}.`,
  warning: 'After that, we may take legal action without further notice.',
  crossed: 'If you have paid in the meantime, please disregard this letter.',
  closing: 'Kind regards',
};

export const REMINDER_WORDS: Record<Language, typeof GERMAN> = { de: GERMAN, en: ENGLISH };

/** Such as "Mahnung zur Rechnung RE-2026-1". */
export function reminderTitle({ invoice, level, isLast }: Pick<ReminderLetter, 'invoice' | 'level' | 'isLast'>) {
  const words = REMINDER_WORDS[invoice.language];
  const name = level === 1 ? words.first : isLast ? words.last : words.later(level - 1);
  return `${name} ${words.about(invoice.number)}`;
}
