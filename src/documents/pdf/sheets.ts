import { OTHER_SCRIPTS, runsOf } from './scripts/runs.js';
import type { ScriptFont } from './scripts/script-fonts.js';
import { UsedGlyphs } from './scripts/script-text.js';
import { lineHeight, widthOf, type Color, type TextStyle } from './text-style.js';
import { BOLD, REGULAR, type Typeface } from './typeface.js';
import { wrap, type Block } from './wrap.js';

/** Lengths are points, measured from the top left corner of an A4 page. */
export const MM = 72 / 25.4;
export const PAGE_WIDTH = 210 * MM;
export const PAGE_HEIGHT = 297 * MM;
export const LEFT = 25 * MM;
export const RIGHT = 190 * MM;
export const WIDTH = RIGHT - LEFT;
const TOP_OF_LATER_PAGES = 26 * MM;

const round = (length: number) => Math.round(length * 100) / 100;

/** The pages of one document as PDF drawing operators, with a cursor that runs down them. */
export class Sheets {
  /** As bytes, which take a tenth of the memory that the pieces of a growing string do. */
  readonly pages: Buffer[][] = [[]];
  /** The characters that each font's subset needs beyond the common ones. */
  readonly rareCharacters = new Map([REGULAR, BOLD].map((face) => [face, new Set<string>()]));
  readonly scriptGlyphs = new Map<ScriptFont, UsedGlyphs>();
  y = 0;
  /** Where the footer begins. */
  bottom = PAGE_HEIGHT;

  private page = 0;
  private pending = '';

  constructor(private readonly scriptFonts: ScriptFont[]) {}

  draw(operators: string): void {
    this.pending += operators;
  }

  /** Adds what has been drawn to its page, and goes on with another. */
  turnTo(page: number): void {
    if (this.pending) this.pages[this.page]!.push(Buffer.from(this.pending, 'latin1'));
    this.pending = '';
    this.page = page;
  }

  /** Starts a new page unless `height` still fits on this one, and says whether it did. */
  makeRoom(height: number): boolean {
    if (this.y + height <= this.bottom) return false;
    this.turnTo(this.pages.push([]) - 1);
    this.y = TOP_OF_LATER_PAGES;
    return true;
  }

  /** Moves a block to a new page rather than splitting it, unless it is so tall that this would waste much of one. */
  keepTogether(height: number): boolean {
    return this.makeRoom(Math.min(height, 70 * MM));
  }

  /** One line of text, whose box begins at `top`. */
  text(text: string, style: TextStyle, left: number, top: number): void {
    if (text === '') return;
    const { face, size, color } = style;
    const place = `${color} rg 1 0 0 -1 ${round(left)} ${round(top + 1.05 * size)} Tm`;
    if (OTHER_SCRIPTS.test(text)) this.draw(`BT ${place}${this.showRuns(text, style)} ET\n`);
    else this.draw(`BT/${face.id} ${size} Tf ${place}${this.show(text, face)} ET\n`);
  }

  private show(text: string, face: Typeface): string {
    let hex = '';
    for (let at = 0; at < text.length; at++) {
      const print = face.print(text.charCodeAt(at));
      hex += print.hex;
      if (print.rare.length > 0) for (const character of print.rare) this.rareCharacters.get(face)!.add(character);
    }
    return `<${hex}>Tj`;
  }

  private showRuns(line: string, { face, size }: TextStyle): string {
    const shown = runsOf(line, this.scriptFonts).map(({ text, font, level }) => {
      const isRightToLeft = level % 2 === 1;
      if (!font) return `/${face.id} ${size} Tf${this.show(isRightToLeft ? [...text].reverse().join('') : text, face)}`;
      return this.scriptGlyphs.getOrInsertComputed(font, () => new UsedGlyphs(font)).show(text, isRightToLeft, size);
    });
    return shown.join('');
  }

  textRight(text: string, style: TextStyle, right: number, top: number): void {
    this.text(text, style, right - widthOf(text, style), top);
  }

  /** Text at a fixed place. Returns where it ends. */
  block({ lines, style, height }: Block, left: number, top: number): number {
    lines.forEach((line, index) => this.text(line, style, left, top + index * lineHeight(style)));
    return top + height;
  }

  /** Text at the cursor, running on over as many pages as it needs. */
  paragraph(text: string, style: TextStyle, width = WIDTH): void {
    for (const line of wrap(text, style, width)) {
      this.makeRoom(lineHeight(style));
      this.text(line, style, LEFT, this.y);
      this.y += lineHeight(style);
    }
  }

  box(color: Color, left: number, top: number, width: number, height: number): void {
    this.draw(`${color} rg ${round(left)} ${round(top)} ${round(width)} ${round(height)} re f\n`);
  }
}
