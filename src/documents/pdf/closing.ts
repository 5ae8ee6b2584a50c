import { asksForTransfer, paymentTerms } from '../payment-terms.js';
import { present } from '../remarks.js';
import { drawQrCode } from './giro-code.js';
import type { Letter } from './letter.js';
import { groupedIban } from './page-frame.js';
import { LEFT, MM, RIGHT, WIDTH } from './sheets.js';
import { BODY, DETAIL, FINE_PRINT, STRONG, widthOf } from './text-style.js';
import { vatNotes } from './vat-notes.js';
import { fit } from './wrap.js';

const GAP = 4 * MM;
const CODE_SIZE = 25 * MM;
const CODE_COLUMN = 40 * MM;
const LABEL_WIDTH = 30 * MM;
const MAX_BLOCK_HEIGHT = 20 * MM;

/** All below the totals: why there is no VAT, how to pay, and the seller's note. */
export function drawClosing(letter: Letter): void {
  const { sheets, draft } = letter;
  const notes = [...vatNotes(draft), ...conversion(letter)];
  if (notes.length > 0) sheets.y += GAP;
  for (const note of notes) sheets.paragraph(note, BODY);

  sheets.y += GAP;
  if (asksForTransfer(draft)) drawTransfer(letter);
  else drawTerms(letter);

  sheets.y += GAP;
  if (draft.note) sheets.paragraph(draft.note, BODY);
}

/** VAT is owed in euros, whatever the invoice's currency. */
function conversion({ draft, wording }: Letter): string[] {
  const { words } = wording;
  const { exchangeRate, currency, totals } = draft;
  if (exchangeRate === undefined) return [];
  const rate = `${words.exchangeRate}: 1 EUR = ${wording.number(exchangeRate)} ${currency}`;
  return [totals.vatEurCents ? `${words.vatInEur}: ${wording.money(totals.vatEurCents, 'EUR')} (${rate})` : rate];
}

function drawTerms({ sheets, draft, wording, palette }: Letter): void {
  if (draft.type === 'invoice' && draft.totals.paidCents > 0 && draft.totals.dueCents <= 0) {
    sheets.makeRoom(12 * MM);
    sheets.paragraph(wording.words.paid, { ...STRONG, size: 11, color: palette.heading });
  }
  sheets.paragraph(paymentTerms(draft, wording), BODY);
}

function drawTransfer({ sheets, draft, number, giroCode, wording }: Letter): void {
  const { words } = wording;
  const { name, iban, bic } = draft.seller;
  const width = WIDTH - (giroCode ? CODE_COLUMN : 0);
  const terms = fit(paymentTerms(draft, wording), BODY, width, MAX_BLOCK_HEIGHT);
  const details = present(
    { label: words.payee, value: name },
    iban && { label: 'IBAN', value: groupedIban(iban) },
    bic && { label: 'BIC', value: bic },
    number && { label: words.paymentReference, value: number },
  ).map(({ label, value }) => ({ label, value: fit(value, BODY, width - LABEL_WIDTH, MAX_BLOCK_HEIGHT) }));
  const textHeight = details.reduce((sum, { value }) => sum + value.height, terms.height + 2 * MM);
  const height = Math.max(textHeight, giroCode ? CODE_SIZE + 6 * MM : 0);

  sheets.makeRoom(height);
  let top = sheets.block(terms, LEFT, sheets.y) + 2 * MM;
  for (const { label, value } of details) {
    sheets.text(label, DETAIL, LEFT, top + 1);
    top = sheets.block(value, LEFT + LABEL_WIDTH, top);
  }
  if (giroCode) {
    const middle = RIGHT - CODE_COLUMN / 2 + 2 * MM;
    drawQrCode(sheets, giroCode, middle - CODE_SIZE / 2, sheets.y, CODE_SIZE);
    const captionLeft = middle - widthOf(words.scanToPay, FINE_PRINT) / 2;
    sheets.text(words.scanToPay, FINE_PRINT, captionLeft, sheets.y + CODE_SIZE + 2.5 * MM);
  }
  sheets.y += height;
}
