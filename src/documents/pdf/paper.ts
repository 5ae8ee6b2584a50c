import PDFDocument from 'pdfkit';
import type { Rendering } from '../file-format.js';
import { embedScript, embedTypeface } from './font-embedding.js';
import type { Paper } from './letter.js';
import { LOGO_BOX } from './letterhead.js';
import { fontsFor } from './scripts/script-fonts.js';
import { PAGE_HEIGHT, PAGE_WIDTH, Sheets } from './sheets.js';
import { paletteOf } from './text-style.js';

export function blankPaper(parts: Omit<Paper, 'palette' | 'sheets'>): Paper {
  const sheets = new Sheets(fontsFor(parts.recipient.country));
  return { ...parts, palette: paletteOf(parts.seller.accentColor), sheets };
}

/** Turns finished pages into a PDF/A-3b. The same input gives the same bytes. */
export function print(paper: Paper, createdAt: Date, attach?: (pdf: PDFKit.PDFDocument) => void): Rendering {
  const { seller, title, logo, wording, sheets } = paper;
  const pdf = new PDFDocument({
    pdfVersion: '1.7',
    subset: 'PDF/A-3b',
    // No default font: Helvetica is not embedded, which PDF/A forbids.
    font: '',
    size: [PAGE_WIDTH, PAGE_HEIGHT],
    lang: wording.language,
    displayTitle: true,
    info: { Title: title, Author: seller.name, Creator: 'einmal', CreationDate: createdAt },
  });
  const fonts = [...sheets.rareCharacters].map(([face, rare]) => [face.id, embedTypeface(pdf, face, rare)]);
  const { left, top, width, height } = LOGO_BOX;
  if (logo) pdf.image(logo, left, top, { fit: [width, height], align: 'right', valign: 'center' });
  // pdfkit writes each finished object into its stream's buffer at once.
  const commonLength = pdf.readableLength;
  for (const [script, used] of sheets.scriptGlyphs) fonts.push([script.id, embedScript(pdf, script, used)]);

  sheets.turnTo(0);
  sheets.pages.forEach((operators, page) => {
    if (page > 0) pdf.addPage();
    pdf.addContent(Buffer.concat(operators));
    Object.assign(pdf.page.fonts, Object.fromEntries(fonts));
  });
  attach?.(pdf);
  pdf.end();
  return { bytes: pdf.read(pdf.readableLength) as Buffer, commonLength };
}
