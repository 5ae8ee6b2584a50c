import type { Rendering } from '../file-format.js';
import { present } from '../remarks.js';
import { REMINDER_WORDS, reminderTitle, type ReminderLetter } from '../reminder.js';
import { Wording } from '../wording.js';
import type { Fact } from './letter.js';
import { drawLetterhead } from './letterhead.js';
import { PageFrame } from './page-frame.js';
import { blankPaper, print } from './paper.js';
import { drawTransfer } from './payment-details.js';
import { MM } from './sheets.js';
import { drawSums, type Sum } from './sums.js';
import { BODY } from './text-style.js';

/** On the paper of an invoice, but without its XML: a buyer's software must not book the sale again. */
export function renderReminderPdf(reminder: ReminderLetter, logo?: Buffer): Rendering {
  const { invoice, seller, level } = reminder;
  const { recipient, currency, number, paymentReference = number } = invoice;
  const wording = new Wording(invoice);
  const words = REMINDER_WORDS[invoice.language];
  const mark = invoice.sandbox ? wording.words.sandboxMark : undefined;
  const paper = blankPaper({ seller, recipient, title: reminderTitle(reminder), mark, logo, wording });
  const { sheets } = paper;
  const cents = reminder.openCents + reminder.feeCents + (reminder.flatFeeCents ?? 0) + reminder.interestCents;

  const frame = new PageFrame(paper);
  const opening = reminder.text ?? `${words.greeting}\n\n${level === 1 ? words.firstOpening : words.laterOpening}`;
  drawLetterhead(paper, factsOf(reminder, wording), [opening]);
  drawSums(paper, [...claimsOf(reminder, wording), { label: words.total, amount: wording.money(cents), strong: true }]);
  sheets.y += 6 * MM;
  const request = words.request(wording.money(cents), wording.day(reminder.payBy));
  const terms = present(request, reminder.isLast && level > 1 && words.warning).join(' ');
  if (seller.iban) drawTransfer(paper, terms, { seller, cents, currency }, paymentReference);
  else sheets.paragraph(terms, BODY);
  sheets.y += 4 * MM;
  sheets.keepTogether(20 * MM);
  sheets.paragraph(`${words.crossed}\n\n${words.closing}\n${seller.name}`, BODY);
  frame.draw();
  return print(paper, new Date(reminder.createdAt));
}

function factsOf({ invoice, issueDate }: ReminderLetter, wording: Wording): Fact[] {
  const { words } = wording;
  return [
    [REMINDER_WORDS[invoice.language].date, wording.day(issueDate)],
    [words.number, invoice.number],
    [words.issueDate, wording.day(invoice.issueDate)],
    [words.dueDate, invoice.dueDate && wording.day(invoice.dueDate)],
    [words.customerNumber, invoice.recipient.customerNumber],
    [words.orderReference, invoice.orderReference],
    [words.buyerReference, invoice.buyerReference],
  ];
}

function claimsOf(reminder: ReminderLetter, wording: Wording): Sum[] {
  const { invoice, openCents, feeCents, flatFeeCents = 0, interestCents, interest = [] } = reminder;
  const words = REMINDER_WORDS[invoice.language];
  const { grossCents } = invoice.totals;
  const claim = (label: string, cents: number, aside = false): Sum[] =>
    cents === 0 ? [] : [{ label, amount: wording.money(cents), aside }];
  return [
    ...claim(words.invoice(invoice.number, wording.day(invoice.issueDate)), grossCents),
    ...claim(words.settled, openCents - grossCents),
    ...claim(words.fee, feeCents),
    ...claim(words.flatFee, flatFeeCents),
    ...claim(words.interest, interestCents),
    ...interest.flatMap((part) =>
      claim(`${wording.percent(part.ratePercent)} ${words.perYear}, ${wording.period(part)}`, part.cents, true),
    ),
  ];
}
