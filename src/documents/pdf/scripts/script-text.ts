import { hexOf, type Typeface } from '../typeface.js';
import { runsOf } from './runs.js';
import type { ScriptFont } from './script-fonts.js';
import { glyphsOf, type PlacedGlyph } from './shaping.js';

const MAX_CODE = 0xffff;

/** The width of text in any script, in thousandths of the font size. */
export function scriptWidth(line: string, face: Typeface): number {
  let width = 0;
  for (const { text, font, level } of runsOf(line)) {
    if (!font) width += face.width(text, 1000);
    else for (const { advance } of glyphsOf(font, text, level % 2 === 1)) width += advance;
  }
  return width;
}

/** The glyphs of one font that a document uses. Each gets a code for every text that it stands for. */
export class UsedGlyphs {
  /** By their codes, from 1. */
  readonly glyphs: PlacedGlyph[] = [];
  private readonly codes = new Map<string | number, string>();

  constructor(private readonly script: ScriptFont) {}

  /** The operators that show a run, and leave the pen at its end. */
  show(text: string, isRightToLeft: boolean, size: number): string {
    let operators = `/${this.script.id} ${size} Tf[`;
    for (const glyph of glyphsOf(this.script, text, isRightToLeft)) {
      const back = glyph.right + glyph.ownWidth - glyph.advance;
      const shown = `${-glyph.right || ''}<${this.codeOf(glyph)}>${back || ''} `;
      operators += glyph.up ? `]TJ ${((glyph.up * size) / 1000).toFixed(2)} Ts[${shown}]TJ 0 Ts[` : shown;
    }
    // Readers turn right-to-left glyphs round themselves, but cannot undo how Thai or Hindi split and move letters.
    if (isRightToLeft || !this.script.isShaped) return `${operators}]TJ`;
    return `/Span<</ActualText<feff${hexOf(text)}>>>BDC${operators}]TJ EMC`;
  }

  private codeOf(glyph: PlacedGlyph): string {
    // Half of the codes are kept back, so that every glyph of the font can still get one.
    const key = this.glyphs.length < MAX_CODE / 2 ? `${glyph.id} ${glyph.text}` : glyph.id;
    return this.codes.getOrInsertComputed(key, () => hexOf(String.fromCharCode(this.glyphs.push(glyph))));
  }
}
