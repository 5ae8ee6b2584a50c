import { paymentTerms } from '../../documents/payment-terms.js';
import { Wording } from '../../documents/wording.js';
import { titleOf } from '../../domain/document-kinds.js';
import { isPayable } from '../../domain/how-to-pay.js';
import type { Invoice } from '../../domain/invoice.js';

const PHRASES = {
  de: {
    subject: (document: string, seller: string) => `${document} von ${seller}`,
    greeting: 'Guten Tag,',
    enclosed: (document: string, day: string) => `im Anhang erhalten Sie die ${document} vom ${day}.`,
    xrechnung: 'Der Anhang ist eine XRechnung (XML).',
    closing: 'Mit freundlichen Grüßen',
  },
  en: {
    subject: (document: string, seller: string) => `${document} from ${seller}`,
    greeting: 'Hello,',
    enclosed: (document: string, day: string) => `${document} of ${day} is attached.`,
    xrechnung: 'The attachment is an XRechnung (XML).',
    closing: 'Kind regards',
  },
};

/** Plain text in the document's language. It names no payment terms once `isSettled`, as in a copy sent later. */
export function mailTextOf(invoice: Invoice, isSettled: boolean): { subject: string; text: string } {
  const { type, seller, corrects, replaces, sandbox } = invoice;
  const wording = new Wording(invoice);
  const { words } = wording;
  const phrases = PHRASES[invoice.language];
  const document = `${titleOf(invoice, invoice.language)} ${invoice.number}`;
  const paragraphs = [
    [sandbox && words.sandboxMark],
    [phrases.greeting],
    [
      phrases.enclosed(document, wording.day(invoice.issueDate)),
      corrects && words.corrects(corrects.number, wording.day(corrects.issueDate)),
      replaces && words.replaces(replaces.number, wording.day(replaces.issueDate)),
      invoice.format === 'xrechnung' && phrases.xrechnung,
    ],
    [
      `${words.totals[type]}: ${wording.money(invoice.totals.grossCents)}`,
      !(isSettled && isPayable(invoice)) && paymentTerms(invoice, wording),
    ],
    [phrases.closing, seller.name],
    [
      [seller.street, seller.street2, `${seller.postcode} ${seller.city}`].filter(Boolean).join(', '),
      seller.phone && `${words.phone} ${seller.phone}`,
      seller.legalNotice,
    ],
  ];
  const blocks = paragraphs.map((lines) => lines.filter(Boolean).join('\n')).filter(Boolean);
  return { subject: (sandbox ? '[TEST] ' : '') + phrases.subject(document, seller.name), text: blocks.join('\n\n') };
}
