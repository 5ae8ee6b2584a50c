import { titleOf } from '../../domain/document-kinds.js';
import type { Draft, Invoice } from '../../domain/invoice.js';
import { areAttachedTwice, bytesOf, type AttachedFiles } from '../attached-files.js';
import type { Rendering } from '../file-format.js';
import { Wording } from '../wording.js';
import { renderCii } from '../xml/cii.js';
import { encoded } from '../xml/xml.js';
import { drawClosing } from './closing.js';
import { attachFacturX, attachFile } from './factur-x.js';
import { factsOf, introductionOf } from './facts.js';
import type { Letter } from './letter.js';
import { drawLetterhead } from './letterhead.js';
import { PageFrame } from './page-frame.js';
import { blankPaper, print } from './paper.js';
import { drawSums } from './sums.js';
import { Table } from './table.js';
import { totalsOf } from './totals.js';

/** A ZUGFeRD invoice. `logo` comes from `printableLogo`. */
export function renderPdf(invoice: Invoice, logo: Buffer | undefined, files: AttachedFiles): Rendering {
  const createdAt = new Date(invoice.createdAt);
  return print(layOut(invoice, logo, invoice.number), createdAt, (pdf) => {
    attachFacturX(pdf, encoded(renderCii(invoice, 'zugferd'), files), createdAt);
    if (!areAttachedTwice(invoice)) return;
    for (const attachment of invoice.attachments ?? []) {
      const { sha256 } = attachment;
      if (sha256) attachFile(pdf, bytesOf(sha256, files), { ...attachment, relationship: 'Supplement' }, createdAt);
    }
  });
}

/** A marked preview. It has no XML and no GiroCode, so that no program can book or pay it. */
export function renderDraftPdf(draft: Draft, logo?: Buffer): Buffer {
  return print(layOut(draft, logo), new Date(draft.issueDate)).bytes;
}

function layOut(draft: Draft, logo: Buffer | undefined, number?: string): Letter {
  const { seller, recipient, language, sandbox } = draft;
  const wording = new Wording(draft);
  const { words } = wording;
  const title = `${titleOf(draft, language)} ${number ?? `(${words.draft})`}`;
  const mark = number === undefined ? words.draftMark : sandbox ? words.sandboxMark : undefined;
  const letter: Letter = { ...blankPaper({ seller, recipient, title, mark, logo, wording }), draft, number };
  const frame = new PageFrame(letter);
  drawLetterhead(letter, factsOf(letter), introductionOf(letter));
  new Table(letter).draw();
  drawSums(letter, totalsOf(letter));
  drawClosing(letter);
  frame.draw();
  return letter;
}
