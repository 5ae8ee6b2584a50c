import PDFDocument from 'pdfkit';
import type { Draft, Invoice } from '../../domain/invoice.js';
import type { Rendering } from '../file-format.js';
import { Wording } from '../wording.js';
import { renderCii } from '../xml/cii.js';
import { drawClosing } from './closing.js';
import { attachFacturX } from './factur-x.js';
import { embedScript, embedTypeface } from './font-embedding.js';
import { giroCodeText } from './giro-code.js';
import type { Letter } from './letter.js';
import { drawLetterhead, LOGO_BOX } from './letterhead.js';
import { PageFrame } from './page-frame.js';
import { fontsFor } from './scripts/script-fonts.js';
import { PAGE_HEIGHT, PAGE_WIDTH, Sheets } from './sheets.js';
import { Table } from './table.js';
import { paletteOf } from './text-style.js';
import { drawTotals } from './totals.js';

/** A ZUGFeRD invoice. The same input gives the same bytes. `logo` comes from `printableLogo`. */
export function renderPdf(invoice: Invoice, logo?: Buffer): Rendering {
  const createdAt = new Date(invoice.createdAt);
  const letter = layOut(invoice, logo, { number: invoice.number, giroCode: giroCodeText(invoice) });
  return print(letter, createdAt, logo, renderCii(invoice, 'zugferd'));
}

/** A marked preview. It has no XML and no GiroCode, so that no program can book or pay it. */
export function renderDraftPdf(draft: Draft, logo?: Buffer): Buffer {
  return print(layOut(draft, logo, {}), new Date(draft.issueDate), logo).bytes;
}

function layOut(draft: Draft, logo: Buffer | undefined, issued: Pick<Letter, 'number' | 'giroCode'>): Letter {
  const wording = new Wording(draft);
  const letter: Letter = {
    ...issued,
    draft,
    title: `${wording.words.titles[draft.type]} ${issued.number ?? `(${wording.words.draft})`}`,
    hasLogo: logo !== undefined,
    wording,
    palette: paletteOf(draft.seller.accentColor),
    sheets: new Sheets(fontsFor(draft.recipient.country)),
  };
  const frame = new PageFrame(letter);
  drawLetterhead(letter);
  new Table(letter).draw();
  drawTotals(letter);
  drawClosing(letter);
  frame.draw();
  return letter;
}

function print({ draft, title, sheets }: Letter, createdAt: Date, logo?: Buffer, cii?: string): Rendering {
  const pdf = new PDFDocument({
    pdfVersion: '1.7',
    subset: 'PDF/A-3b',
    // No default font: Helvetica is not embedded, which PDF/A forbids.
    font: '',
    size: [PAGE_WIDTH, PAGE_HEIGHT],
    lang: draft.language,
    displayTitle: true,
    info: { Title: title, Author: draft.seller.name, Creator: 'einmal', CreationDate: createdAt },
  });
  const fonts = [...sheets.rareCharacters].map(([face, rare]) => [face.id, embedTypeface(pdf, face, rare)]);
  const { left, top, width, height } = LOGO_BOX;
  if (logo) pdf.image(logo, left, top, { fit: [width, height], align: 'right', valign: 'center' });
  // pdfkit writes each finished object into its stream's buffer at once.
  const commonLength = pdf.readableLength;
  for (const [script, used] of sheets.scriptGlyphs) fonts.push([script.id, embedScript(pdf, script, used)]);

  sheets.pages.forEach((operators, page) => {
    if (page > 0) pdf.addPage();
    pdf.addContent(Buffer.from(operators, 'latin1'));
    Object.assign(pdf.page.fonts, Object.fromEntries(fonts));
  });
  if (cii) attachFacturX(pdf, cii, createdAt);
  pdf.end();
  return { bytes: pdf.read(pdf.readableLength) as Buffer, commonLength };
}
