import { LRUCache } from 'lru-cache';
import type { ScriptFont } from './script-fonts.js';

/** Lengths are thousandths of the font size. */
export interface PlacedGlyph {
  id: number;
  /** What it stands for. Nothing, for the dots that a font draws apart from their letter. */
  text: string;
  /** How far the font itself would move on. */
  ownWidth: number;
  advance: number;
  right: number;
  up: number;
}

/** Shaping is slow, and a word is measured several times before it is drawn. */
const words = new LRUCache<string, PlacedGlyph[]>({ maxSize: 50_000, sizeCalculation: (glyphs) => glyphs.length + 1 });

/** The glyphs of a run, from left to right. */
export function glyphsOf(script: ScriptFont, text: string, isRightToLeft: boolean): PlacedGlyph[] {
  const { font } = script;
  const scaled = (units: number) => Math.round((units * 1000) / font.unitsPerEm);
  if (!script.isShaped) {
    const glyphs = Array.from(text, (character) => {
      const { id, advanceWidth } = font.glyphForCodePoint(character.codePointAt(0)!);
      return { id, text: character, ownWidth: scaled(advanceWidth), advance: scaled(advanceWidth), right: 0, up: 0 };
    });
    return isRightToLeft ? glyphs.reverse() : glyphs;
  }
  const direction = isRightToLeft ? 'rtl' : 'ltr';
  const key = `${script.id} ${direction} ${text}`;
  let placed = words.get(key);
  if (!placed) {
    const { glyphs, positions } = font.layout(text, [], undefined, undefined, direction);
    placed = glyphs.map(({ id, codePoints, advanceWidth }, at) => {
      const { xAdvance, xOffset, yOffset } = positions![at]!;
      const place = { advance: scaled(xAdvance), right: scaled(xOffset), up: scaled(yOffset) };
      return { id, text: String.fromCodePoint(...codePoints), ownWidth: scaled(advanceWidth), ...place };
    });
    // PDF/A forbids the glyph that stands for a missing one.
    words.set(key, (placed = placed.filter(({ id }) => id !== 0)));
  }
  return placed;
}
