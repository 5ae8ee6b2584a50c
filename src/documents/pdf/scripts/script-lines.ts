import type { Typeface } from '../typeface.js';
import { directionMarkOf } from './runs.js';
import { scriptWidth } from './script-text.js';

/** Chinese, Japanese and Thai put no spaces between words, so a dictionary finds them. */
let segmenters: Record<'words' | 'characters', Intl.Segmenter> | undefined;
const STARTS_A_LINE = /^[\p{L}\p{N}\p{Ps}\p{Pi}\p{So}]/u;
const ENDS_A_LINE = /[\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{Extended_Pictographic}、。，ー」）-]$/u;

/** Breaks a paragraph in any script between its words, and inside a word only if that fills a line alone. */
export function scriptLines(paragraph: string, face: Typeface, room: number): string[] {
  const lines = [''];
  let used = 0;
  const add = (piece: string, width: number, inkWidth: number) => {
    if (used > 0 && used + inkWidth > room) {
      lines.push('');
      used = 0;
    }
    lines[lines.length - 1] += piece;
    used += width;
  };
  segmenters ??= {
    words: new Intl.Segmenter('en', { granularity: 'word' }),
    characters: new Intl.Segmenter('en', { granularity: 'grapheme' }),
  };
  for (const word of wordsOf(segmenters.words.segment(paragraph))) {
    const ink = word.trimEnd();
    const inkWidth = scriptWidth(ink, face);
    if (inkWidth <= room) add(word, inkWidth + face.width(word.slice(ink.length), 1000), inkWidth);
    else {
      for (const { segment } of segmenters.characters.segment(word)) {
        const width = scriptWidth(segment, face);
        add(segment, width, width);
      }
    }
  }
  const mark = directionMarkOf(paragraph);
  return lines.map((line) => mark + line.trimEnd());
}

/** Punctuation and spaces stay with the word before them, and an opening bracket with the one after it. */
function wordsOf(segments: Intl.Segments): string[] {
  const words = [''];
  let previous = '';
  for (const { segment } of segments) {
    if (STARTS_A_LINE.test(segment) && ENDS_A_LINE.test(previous) && !previous.endsWith('\u00a0')) words.push('');
    words[words.length - 1] += segment;
    previous = segment;
  }
  return words;
}
