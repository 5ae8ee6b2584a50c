import { createRequire } from 'node:module';
import type { Bidi } from 'bidi-js';
import { SCRIPT_FONTS, type ScriptFont } from './script-fonts.js';

/** Text with one of these is set in runs. All other text is set one character at a time, which is far quicker. */
export const OTHER_SCRIPTS = /[\u0530-\u1cff\u200f\u2301-\u2bff\u2e80-\uffff]/;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]/;
/** They belong to the character before them. */
const JOINERS = /\p{Join_Control}|\ufe0f|[\u{e0020}-\u{e007f}]/u;

/** Text in one font and one direction, in the order in which it is read. Without a font it is in the Latin one. */
export interface Run {
  text: string;
  font?: ScriptFont;
  /** Unicode's embedding level: an odd one runs from right to left. */
  level: number;
}

let bidiOnceNeeded: Bidi | undefined;
// The package is CommonJS, and its types say otherwise.
const bidi = () => (bidiOnceNeeded ??= (createRequire(import.meta.url)('bidi-js') as () => Bidi)());

/** The invisible mark that gives a line the direction of its paragraph, if that is needed. */
export function directionMarkOf(paragraph: string): string {
  if (!RIGHT_TO_LEFT.test(paragraph)) return '';
  return bidi().getEmbeddingLevels(paragraph).paragraphs[0]?.level ? '\u200f' : '\u200e';
}

/** A line's runs from left to right, by Unicode's bidirectional algorithm. */
export function runsOf(line: string, fonts = SCRIPT_FONTS): Run[] {
  const levels = RIGHT_TO_LEFT.test(line) ? bidi().getEmbeddingLevels(line).levels : undefined;
  const runs: Run[] = [];
  let at = 0;
  for (const character of line) {
    const last = runs.at(-1);
    const isJoined = last?.font?.isShaped && JOINERS.test(character);
    const level = isJoined ? last.level : (levels?.[at] ?? 0);
    const font = isJoined ? last.font : character < '\u0530' ? undefined : fonts.find((font) => font.has(character));
    const text = (level % 2 === 1 && bidi().getMirroredCharacter(character)) || character;
    if (last && last.font === font && last.level === level) last.text += text;
    else runs.push({ text, font, level });
    at += character.length;
  }
  return levels ? inVisualOrder(runs, 0) : runs;
}

/** Rule L2: each stretch that is above a level is turned round once more. */
function inVisualOrder(runs: Run[], level: number): Run[] {
  const ordered: Run[][] = [];
  for (let start = 0; start < runs.length;) {
    let end = start;
    while (end < runs.length && runs[end]!.level > level) end++;
    ordered.push(end > start ? inVisualOrder(runs.slice(start, end), level + 1) : [runs[end++]!]);
    start = end;
  }
  return (level % 2 === 1 ? ordered.reverse() : ordered).flat();
}
