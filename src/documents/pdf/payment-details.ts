import { accountHolderOf, drawQrCode, giroCodeText, type Transfer } from './giro-code.js';
import type { Fact, Paper } from './letter.js';
import { groupedIban } from './page-frame.js';
import { LEFT, MM, RIGHT, WIDTH } from './sheets.js';
import { BODY, DETAIL, FINE_PRINT, widthOf } from './text-style.js';
import { fit } from './wrap.js';

const CODE_SIZE = 25 * MM;
const CODE_COLUMN = 40 * MM;
const LABEL_WIDTH = 30 * MM;
const MAX_TERMS_HEIGHT = 25 * MM;
const MAX_VALUE_HEIGHT = 15 * MM;

/** The account to pay to. Without a `reference`, as on a preview, it has no GiroCode. */
export function drawTransfer(paper: Paper, terms: string, transfer: Omit<Transfer, 'reference'>, reference?: string) {
  const { words } = paper.wording;
  const { seller } = transfer;
  const facts: Fact[] = [
    [words.payee, accountHolderOf(seller)],
    ['IBAN', seller.iban && groupedIban(seller.iban)],
    ['BIC', seller.bic],
    [words.paymentReference, reference],
  ];
  drawPaymentDetails(paper, terms, facts, reference && giroCodeText({ ...transfer, reference }));
}

/** The terms with the details under them, kept together on one page. */
export function drawPaymentDetails({ sheets, wording }: Paper, terms: string, facts: Fact[], giroCode?: string): void {
  const width = WIDTH - (giroCode ? CODE_COLUMN : 0);
  let head = fit(terms, BODY, width, Infinity);
  if (head.height > MAX_TERMS_HEIGHT) {
    sheets.paragraph(terms, BODY);
    head = { ...head, lines: [], height: 0 };
  }
  const details = facts.flatMap(([label, value]) =>
    value ? { label, value: fit(value, BODY, width - LABEL_WIDTH, MAX_VALUE_HEIGHT) } : [],
  );
  const textHeight = details.reduce((sum, { value }) => sum + value.height, head.height + 2 * MM);
  const height = Math.max(textHeight, giroCode ? CODE_SIZE + 6 * MM : 0);

  sheets.makeRoom(height);
  let top = sheets.block(head, LEFT, sheets.y) + 2 * MM;
  for (const { label, value } of details) {
    sheets.text(label, DETAIL, LEFT, top + 1);
    top = sheets.block(value, LEFT + LABEL_WIDTH, top);
  }
  if (giroCode) {
    const { scanToPay } = wording.words;
    const middle = RIGHT - CODE_COLUMN / 2 + 2 * MM;
    drawQrCode(sheets, giroCode, middle - CODE_SIZE / 2, sheets.y, CODE_SIZE);
    sheets.text(scanToPay, FINE_PRINT, middle - widthOf(scanToPay, FINE_PRINT) / 2, sheets.y + CODE_SIZE + 2.5 * MM);
  }
  sheets.y += height;
}
