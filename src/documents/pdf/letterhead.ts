import type { Draft } from '../../domain/invoice.js';
import type { Address } from '../../domain/party.js';
import { isPayable } from '../payment-terms.js';
import { present, referenceRemarks } from '../remarks.js';
import type { Wording } from '../wording.js';
import type { Letter } from './letter.js';
import { LEFT, MM, RIGHT, WIDTH, type Sheets } from './sheets.js';
import { BODY, DETAIL, FINE_PRINT, STRONG } from './text-style.js';
import { fit } from './wrap.js';

// DIN 5008, form B: the address shows in the window of a DL envelope.
const ADDRESS = { top: 62.7 * MM, width: 80 * MM, height: 27.3 * MM };
const FACTS = { left: 125 * MM, valueLeft: 152.5 * MM, top: 50 * MM };
const SUBJECT_TOP = 98.5 * MM;
export const LOGO_BOX = { left: RIGHT - 60 * MM, top: 17 * MM, width: 60 * MM, height: 22 * MM };

/** All of the first page above the table. */
export function drawLetterhead(letter: Letter): void {
  const { sheets, draft, wording, palette } = letter;
  const nameWidth = letter.hasLogo ? LOGO_BOX.left - LEFT - 6 * MM : WIDTH;
  const name = fit(draft.seller.name, { ...STRONG, size: 16, color: palette.heading }, nameWidth, LOGO_BOX.height);
  sheets.block(name, LEFT, LOGO_BOX.top + (LOGO_BOX.height - name.height) / 2);
  drawAddress(letter);

  sheets.y = Math.max(SUBJECT_TOP, drawFacts(sheets, facts(letter)) + 6 * MM);
  sheets.paragraph(letter.title, { ...STRONG, size: 15, color: palette.heading });
  sheets.y += 2 * MM;
  for (const remark of introduction(draft, wording)) sheets.paragraph(remark, BODY);
  sheets.y += 3 * MM;
}

/** The country is named only where it is not the seller's. */
export function addressLines(address: Address, wording: Wording): string[] {
  const { name, street, street2, postcode, city, country } = address;
  const town = present(postcode, city).join(' ');
  return present(name, street2, street, town, country !== 'DE' && wording.country(country).toUpperCase());
}

function drawAddress({ sheets, draft, wording }: Letter): void {
  const recipient = addressLines(draft.recipient, wording).join('\n');
  if (recipient === '') return;
  sheets.block(fit(recipient, { ...BODY, size: 10 }, ADDRESS.width, ADDRESS.height), LEFT, ADDRESS.top);

  const sender = fit(addressLines(draft.seller, wording).join(' · '), FINE_PRINT, ADDRESS.width, 7 * MM);
  // A return address too long to be legible is left out: the footer has it in full.
  if (sender.style.size >= 6) sheets.block(sender, LEFT, ADDRESS.top - 1.5 * MM - sender.height);
}

type Fact = [label: string, value: string | undefined];

function facts({ draft, number, wording }: Letter): Fact[] {
  const { words } = wording;
  const { deliveryDate, servicePeriod, dueDate, recipient } = draft;
  return [
    [words.number, number],
    [words.issueDate, wording.day(draft.issueDate)],
    [words.deliveryDate, deliveryDate && wording.day(deliveryDate)],
    [words.servicePeriod, servicePeriod && wording.period(servicePeriod)],
    [words.dueDate, dueDate && isPayable(draft) ? wording.day(dueDate) : undefined],
    [words.customerNumber, recipient.customerNumber],
    [words.orderReference, draft.orderReference],
    [words.buyerReference, draft.buyerReference],
    [words.buyerVatId, recipient.vatId],
  ];
}

function drawFacts(sheets: Sheets, facts: Fact[]): number {
  const style = { ...BODY, size: DETAIL.size + 0.5 };
  let top = FACTS.top;
  for (const [label, value] of facts) {
    if (value === undefined) continue;
    sheets.text(label, DETAIL, FACTS.left, top + 0.5);
    top = sheets.block(fit(value, style, RIGHT - FACTS.valueLeft, 18 * MM), FACTS.valueLeft, top) + 1;
  }
  return top;
}

function introduction(draft: Draft, wording: Wording): string[] {
  const shipTo = draft.shipTo && (addressLines(draft.shipTo, wording).join(', ') || wording.country('DE'));
  return present(...referenceRemarks(draft, wording), shipTo && `${wording.words.shipTo}: ${shipTo}`);
}
