import { REMINDER_WORDS, reminderTitle, type ReminderLetter } from '../../documents/reminder.js';
import { Wording } from '../../documents/wording.js';

/** The gist of the letter as plain text, for those who open no attachment. */
export function reminderMailOf(letter: ReminderLetter): { subject: string; text: string } {
  const { invoice, seller, level, openCents, feeCents, flatFeeCents = 0, interestCents } = letter;
  const wording = new Wording(invoice);
  const words = REMINDER_WORDS[invoice.language];
  const row = (name: string, cents: number) => cents > 0 && `${name}: ${wording.money(cents)}`;
  const total = wording.money(openCents + feeCents + flatFeeCents + interestCents);
  const paragraphs = [
    [invoice.sandbox && wording.words.sandboxMark],
    [words.greeting],
    [letter.text ?? (level === 1 ? words.firstOpening : words.laterOpening)],
    [
      row(words.invoice(invoice.number, wording.day(invoice.issueDate)), openCents),
      row(words.fee, feeCents),
      row(words.flatFee, flatFeeCents),
      row(words.interest, interestCents),
    ],
    [words.request(total, wording.day(letter.payBy)), seller.iban && `IBAN ${seller.iban}`],
    [words.crossed],
    [words.closing, seller.name, seller.legalNotice],
  ];
  const blocks = paragraphs.map((lines) => lines.filter(Boolean).join('\n')).filter(Boolean);
  return { subject: (invoice.sandbox ? '[TEST] ' : '') + reminderTitle(letter), text: blocks.join('\n\n') };
}
