import { present } from '../remarks.js';
import type { Fact, Paper } from './letter.js';
import { LEFT, MM, RIGHT, WIDTH, type Sheets } from './sheets.js';
import { BODY, DETAIL, FINE_PRINT, STRONG } from './text-style.js';
import { fit } from './wrap.js';

// DIN 5008, form B: the address shows in the window of a DL envelope.
const ADDRESS = { top: 62.7 * MM, width: 80 * MM, height: 27.3 * MM };
const FACTS = { left: 125 * MM, valueLeft: 152.5 * MM, top: 50 * MM };
const SUBJECT_TOP = 98.5 * MM;
export const LOGO_BOX = { left: RIGHT - 60 * MM, top: 17 * MM, width: 60 * MM, height: 22 * MM };

/** The first page down to the end of its opening paragraphs. */
export function drawLetterhead(paper: Paper, facts: Fact[], paragraphs: string[]): void {
  const { sheets, seller, palette } = paper;
  const nameWidth = paper.logo ? LOGO_BOX.left - LEFT - 6 * MM : WIDTH;
  const nameStyle = { ...STRONG, size: 16, color: palette.heading };
  const name = fit(seller.tradingName ?? seller.name, nameStyle, nameWidth, LOGO_BOX.height);
  sheets.block(name, LEFT, LOGO_BOX.top + (LOGO_BOX.height - name.height) / 2);
  drawAddress(paper);

  sheets.y = Math.max(SUBJECT_TOP, drawFacts(sheets, facts) + 6 * MM);
  sheets.paragraph(paper.title, { ...STRONG, size: 15, color: palette.heading });
  sheets.y += 2 * MM;
  for (const paragraph of paragraphs) sheets.paragraph(paragraph, BODY);
  sheets.y += 3 * MM;
}

function drawAddress({ sheets, seller, recipient, wording }: Paper): void {
  const name = [...new Set(present(recipient.name, recipient.tradingName))].join('\n');
  const address = wording.address({ ...recipient, name }).join('\n');
  if (address === '') return;
  sheets.block(fit(address, { ...BODY, size: 10 }, ADDRESS.width, ADDRESS.height), LEFT, ADDRESS.top);

  const sender = fit(wording.address(seller).join(' · '), FINE_PRINT, ADDRESS.width, 7 * MM);
  // A return address too long to be legible is left out: the footer has it in full.
  if (sender.style.size >= 6) sheets.block(sender, LEFT, ADDRESS.top - 1.5 * MM - sender.height);
}

function drawFacts(sheets: Sheets, facts: Fact[]): number {
  const style = { ...BODY, size: DETAIL.size + 0.5 };
  let top = FACTS.top;
  for (const [label, value] of facts) {
    if (!value) continue;
    sheets.text(label, DETAIL, FACTS.left, top + 0.5);
    top = sheets.block(fit(value, style, RIGHT - FACTS.valueLeft, 18 * MM), FACTS.valueLeft, top) + 1;
  }
  return top;
}
