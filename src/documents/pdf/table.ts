import type { Letter } from './letter.js';
import { LEFT, MM, RIGHT, WIDTH } from './sheets.js';
import { bodyRows, headRow, type Row } from './table-rows.js';
import { BODY, DETAIL, FINE_PRINT, HAIRLINE, lineHeight, STRONG, widthOf, type TextStyle } from './text-style.js';
import { wrap } from './wrap.js';

export const CELL_PADDING = 2 * MM;
const ROW_PADDING = 1.3 * MM;
const NAME_LEFT = LEFT + 11 * MM;
const MIN_NAME_WIDTH = 45 * MM;

/** The lines of a document, with the head repeated on every page. */
export class Table {
  private readonly head: Row;
  private readonly rows: Row[];
  private readonly headStyle: TextStyle;
  private figureStyle = BODY;
  /** The right edge of each column of figures. */
  private edges: number[] = [];
  private nameWidth = 0;

  constructor(private readonly letter: Letter) {
    this.head = headRow(letter);
    this.rows = bodyRows(letter);
    this.headStyle = { ...STRONG, size: 8, color: letter.palette.heading };
    this.measureColumns(6 * MM);
    // Figures are never broken. Where they are very long, they get smaller type.
    if (this.nameWidth < MIN_NAME_WIDTH) {
      this.figureStyle = { ...BODY, size: 7 };
      this.measureColumns(2 * MM);
    }
  }

  draw(): void {
    for (const row of this.rows) this.drawRow(row);
  }

  private measureColumns(gap: number): void {
    let edge = RIGHT - CELL_PADDING;
    for (let column = this.head.figures.length - 1; column >= 0; column--) {
      this.edges[column] = edge;
      let width = widthOf(this.head.figures[column]!, this.headStyle);
      for (const { figures, footnotes } of this.rows) {
        const footnote = widthOf(footnotes?.[column] ?? '', FINE_PRINT);
        width = Math.max(width, widthOf(figures[column]!, this.figureStyle), footnote);
      }
      if (width > 0) edge -= width + gap;
    }
    this.nameWidth = edge - NAME_LEFT;
  }

  private get headHeight(): number {
    return lineHeight(this.headStyle) + (this.head.footnotes ? lineHeight(FINE_PRINT) : 0) + 2 * ROW_PADDING;
  }

  private drawHead(): void {
    const { sheets, palette } = this.letter;
    sheets.box(palette.tint, LEFT, sheets.y, WIDTH, this.headHeight);
    const top = sheets.y + ROW_PADDING;
    sheets.text(this.head.position, this.headStyle, LEFT + CELL_PADDING, top);
    sheets.text(this.head.name, this.headStyle, NAME_LEFT, top);
    this.drawFigures(this.head, this.headStyle, top);
    sheets.y += this.headHeight;
  }

  private drawRow(row: Row): void {
    const { sheets } = this.letter;
    const names = wrap(row.name, BODY, this.nameWidth);
    const details = row.details.flatMap((detail) => wrap(detail, DETAIL, this.nameWidth));
    // A row with a footnote is two lines high.
    if (row.footnotes && names.length + details.length === 1) details.push('');
    const height = names.length * lineHeight(BODY) + details.length * lineHeight(DETAIL) + 2 * ROW_PADDING;
    // The head never stands alone at the foot of a page.
    const isFirst = row === this.rows[0];
    if (sheets.keepTogether(height + (isFirst ? this.headHeight : 0)) || isFirst) this.drawHead();

    sheets.y += ROW_PADDING;
    sheets.text(row.position, DETAIL, LEFT + CELL_PADDING, sheets.y + 1);
    this.drawFigures(row, this.figureStyle, sheets.y + BODY.size - this.figureStyle.size);
    this.flow(names, BODY);
    this.flow(details, DETAIL);
    sheets.y += ROW_PADDING;
    sheets.box(HAIRLINE, LEFT, sheets.y, WIDTH, 0.4);
  }

  private drawFigures({ figures, footnotes }: Row, style: TextStyle, top: number): void {
    const { sheets } = this.letter;
    figures.forEach((figure, column) => sheets.textRight(figure, style, this.edges[column]!, top));
    footnotes?.forEach((note, column) =>
      sheets.textRight(note, FINE_PRINT, this.edges[column]!, top + lineHeight(style)),
    );
  }

  private flow(lines: string[], style: TextStyle): void {
    const { sheets } = this.letter;
    for (const line of lines) {
      if (sheets.makeRoom(lineHeight(style))) {
        this.drawHead();
        sheets.y += ROW_PADDING;
      }
      sheets.text(line, style, NAME_LEFT, sheets.y);
      sheets.y += lineHeight(style);
    }
  }
}
