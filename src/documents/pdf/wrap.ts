import { OTHER_SCRIPTS } from './scripts/runs.js';
import { scriptLines } from './scripts/script-lines.js';
import { lineHeight, type TextStyle } from './text-style.js';

const SPACE = 0x20;
const HYPHEN = 0x2d;
const SMALLEST_SIZE = 1;

/** Breaks text at its line breaks, after spaces and hyphens, and inside a word only if that fills a line alone. */
export function wrap(text: string, style: TextStyle, width: number): string[] {
  const room = (width * 1000) / style.size + 0.01;
  const lines: string[] = [];
  for (const paragraph of text.split(/\r\n?|\n/)) {
    // Several empty lines print as one.
    if (paragraph === '' && lines.at(-1) === '') continue;
    if (OTHER_SCRIPTS.test(paragraph)) {
      lines.push(...scriptLines(paragraph, style.face, room));
      continue;
    }
    let start = 0;
    do {
      const end = endOfLine(paragraph, start, style, room);
      lines.push(paragraph.slice(start, end).trimEnd());
      start = end;
    } while (start < paragraph.length);
  }
  return lines;
}

function endOfLine(text: string, start: number, { face }: TextStyle, room: number): number {
  let used = 0;
  let afterLastWord = start;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    used += face.print(code).width;
    if (code !== SPACE && used > room && at > start) return afterLastWord > start ? afterLastWord : at;
    // A hyphen after a space is a minus sign, and stays with its number.
    if (code === SPACE || (code === HYPHEN && text.charCodeAt(at - 1) !== SPACE)) afterLastWord = at + 1;
  }
  return text.length;
}

export interface Block {
  lines: string[];
  style: TextStyle;
  height: number;
}

/** Wraps text in the largest type, up to the style's own, that keeps all of it inside a box. */
export function fit(text: string, largest: TextStyle, width: number, maxHeight: number): Block {
  for (let style = largest; ; style = { ...style, size: style.size - 0.5 }) {
    const lines = wrap(text, style, width);
    const height = lines.length * lineHeight(style);
    if (height <= maxHeight || style.size <= SMALLEST_SIZE) return { lines, style, height };
  }
}
