import { present } from '../remarks.js';
import type { Paper } from './letter.js';
import { LEFT, MM, PAGE_HEIGHT, RIGHT, WIDTH } from './sheets.js';
import { DETAIL, FINE_PRINT, HAIRLINE, STRONG, widthOf } from './text-style.js';
import { fit, type Block } from './wrap.js';

const FOOTER_END = PAGE_HEIGHT - 12 * MM;
const COLUMN_PITCH = 56 * MM;
const COLUMN_WIDTH = 53 * MM;
const PAGE_NUMBER_HEIGHT = 7 * MM;
const FOLD_MARKS = [105 * MM, 210 * MM];
const WARNING = { text: { ...STRONG, color: '0.62 0.1 0.1' }, background: '1 0.92 0.9' };

/** What repeats on every page. The footer is measured first, as its height decides where pages break. */
export class PageFrame {
  private readonly columns: Block[];
  private readonly legalNotice?: Block;
  private readonly top: number;

  constructor(private readonly paper: Paper) {
    this.columns = footerColumns(paper).map((column) => fit(column.join('\n'), FINE_PRINT, COLUMN_WIDTH, 42 * MM));
    const notice = paper.seller.legalNotice?.replace(/[\r\n]+/g, ' · ');
    this.legalNotice = notice ? fit(notice, FINE_PRINT, WIDTH, 18 * MM) : undefined;
    const height = Math.max(...this.columns.map((column) => column.height)) + (this.legalNotice?.height ?? 0);
    this.top = FOOTER_END - height - 3 * MM;
    paper.sheets.bottom = this.top - PAGE_NUMBER_HEIGHT;
  }

  /** Call it last, when the number of pages is known. */
  draw(): void {
    const { sheets, wording, title } = this.paper;
    for (const page of sheets.pages.keys()) {
      sheets.turnTo(page);
      this.drawMark();
      if (page > 0) sheets.text(title, DETAIL, LEFT, 17 * MM);
      else for (const fold of FOLD_MARKS) sheets.box(HAIRLINE, 5 * MM, fold, 4 * MM, 0.5);
      sheets.textRight(wording.words.page(page + 1, sheets.pages.length), FINE_PRINT, RIGHT, this.top - 4.5 * MM);
      this.drawFooter();
    }
  }

  private drawMark(): void {
    const { sheets, mark } = this.paper;
    if (!mark) return;
    sheets.box(WARNING.background, LEFT, 8 * MM, WIDTH, 6.5 * MM);
    sheets.text(mark, WARNING.text, LEFT + (WIDTH - widthOf(mark, WARNING.text)) / 2, 9 * MM);
  }

  private drawFooter(): void {
    const { sheets, palette } = this.paper;
    sheets.box(palette.accent, LEFT, this.top, WIDTH, 0.6);
    const ends = this.columns.map((column, index) =>
      sheets.block(column, LEFT + index * COLUMN_PITCH, this.top + 2 * MM),
    );
    if (this.legalNotice) sheets.block(this.legalNotice, LEFT, Math.max(...ends) + 1 * MM);
  }
}

export function groupedIban(iban: string): string {
  return iban.replace(/.{4}(?=.)/g, '$& ');
}

function footerColumns({ seller, recipient, wording }: Paper): string[][] {
  const { words } = wording;
  const labelled = (label: string, value?: string) => value && `${label} ${value}`;
  return [
    present(...wording.address(seller), recipient.country !== seller.country && wording.country(seller.country)),
    present(seller.contactName, labelled(words.phone, seller.phone), seller.email),
    present(
      labelled(words.vatId, seller.vatId),
      labelled(words.taxNumber, seller.taxNumber),
      !seller.legalNotice?.includes(seller.registrationNumber ?? '') &&
        labelled(words.registration, seller.registrationNumber),
      ...[seller, ...(seller.otherAccounts ?? [])].flatMap(({ iban, bic }) => [
        labelled('IBAN', iban && groupedIban(iban)),
        labelled('BIC', bic),
      ]),
    ),
  ];
}
