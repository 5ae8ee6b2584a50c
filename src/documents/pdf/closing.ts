import { kindOf } from '../../domain/document-kinds.js';
import { isPayable } from '../../domain/how-to-pay.js';
import { areAttachedTwice } from '../attached-files.js';
import { asksForTransfer, paymentTerms } from '../payment-terms.js';
import { present } from '../remarks.js';
import { secondVatOf } from '../second-vat.js';
import type { Letter } from './letter.js';
import { drawPaymentDetails, drawTransfer } from './payment-details.js';
import { MM } from './sheets.js';
import { BODY, STRONG } from './text-style.js';
import { vatNotes } from './vat-notes.js';

const GAP = 4 * MM;

/** All below the totals: why there is no VAT, how to pay, the seller's notes and the attachments. */
export function drawClosing(letter: Letter): void {
  const { sheets, draft, wording } = letter;
  const notes = present(...vatNotes(draft), conversion(letter), draft.cashBasis && wording.words.cashBasis);
  if (notes.length > 0) sheets.y += GAP;
  for (const note of notes) sheets.paragraph(note, BODY);

  sheets.y += GAP;
  drawHowToPay(letter);

  for (const text of present(draft.note, ...(draft.notes ?? []).map(({ text }) => text), attachmentList(letter))) {
    sheets.y += GAP;
    sheets.paragraph(text, BODY);
  }
}

/** VAT is owed in euros, whatever the invoice's currency. */
function conversion({ draft, wording }: Letter): string | undefined {
  const { words } = wording;
  const { exchangeRate, currency } = draft.vatCurrency ?? draft;
  if (exchangeRate === undefined) return undefined;
  const rate = `${words.exchangeRate}: 1 EUR = ${wording.number(exchangeRate)} ${currency}`;
  const vat = secondVatOf(draft);
  return vat?.cents ? `${words.vatIn} ${vat.currency}: ${wording.money(vat.cents, vat.currency)} (${rate})` : rate;
}

function drawHowToPay(letter: Letter): void {
  const { sheets, draft, number, wording, palette } = letter;
  const { words } = wording;
  const { seller, totals, currency, directDebit, paymentMeans: means, paymentReference } = draft;
  const way = means?.text ?? (means?.method && means.method !== 'transfer' && words.methods[means.method]);
  const terms = present(paymentTerms(draft, wording), way && `${words.paymentMeans}: ${way}`).join('\n');
  if (asksForTransfer(draft)) {
    drawTransfer(letter, terms, { seller, cents: totals.dueCents, currency }, number && (paymentReference ?? number));
  } else if (directDebit && isPayable(draft)) {
    drawPaymentDetails(letter, terms, [
      [words.mandate, directDebit.mandateId],
      [words.creditorId, seller.creditorId],
      [words.yourAccount, `${directDebit.iban.slice(0, 4)} … ${directDebit.iban.slice(-4)}`],
    ]);
  } else {
    if (kindOf(draft).canBePaid && totals.paidCents > 0 && totals.dueCents <= 0) {
      sheets.makeRoom(12 * MM);
      sheets.paragraph(words.paid, { ...STRONG, size: 11, color: palette.heading });
    }
    sheets.paragraph(terms, BODY);
    if (paymentReference) sheets.paragraph(`${words.paymentReference}: ${paymentReference}`, BODY);
  }
}

function attachmentList({ draft, wording: { words } }: Letter): string | undefined {
  const heading = areAttachedTwice(draft) ? words.attachments : words.attachmentsInXml;
  const entries = draft.attachments?.map(({ fileName, id, description, url }) =>
    present(fileName ?? id, description, url),
  );
  return entries && [`${heading}:`, ...entries.map((entry) => entry.join(' – '))].join('\n');
}
