import type { Paper } from './letter.js';
import { MM, RIGHT } from './sheets.js';
import { CELL_PADDING } from './table.js';
import { BODY, DETAIL, STRONG, widthOf } from './text-style.js';

const ROW_HEIGHT = 5.2 * MM;
const STRONG_ROW_HEIGHT = 8.5 * MM;
const MIN_WIDTH = 85 * MM;

export interface Sum {
  label: string;
  amount: string;
  strong?: boolean;
  /** Explains the total, and is no step towards it. */
  aside?: boolean;
}

/** A column of sums at the right margin. */
export function drawSums({ sheets, palette }: Paper, sums: Sum[]): void {
  const strong = { ...STRONG, size: 10, color: palette.heading };
  const styleOf = (sum: Sum) => (sum.strong ? strong : sum.aside ? DETAIL : BODY);
  const heightOf = (sum: Sum) => (sum.strong ? STRONG_ROW_HEIGHT : ROW_HEIGHT);
  const width = sums.reduce(
    (widest, sum) => Math.max(widest, widthOf(sum.label + sum.amount, styleOf(sum)) + 10 * MM),
    MIN_WIDTH,
  );

  sheets.y += 2.5 * MM;
  sheets.keepTogether(sums.reduce((height, sum) => height + heightOf(sum), 0));
  for (const sum of sums) {
    sheets.makeRoom(heightOf(sum));
    if (sum.strong) sheets.box(palette.tint, RIGHT - width, sheets.y + 0.7 * MM, width, 7 * MM);
    const top = sheets.y + (sum.strong ? 1.7 : 0.4) * MM;
    sheets.text(sum.label, styleOf(sum), RIGHT - width + CELL_PADDING, top);
    sheets.textRight(sum.amount, styleOf(sum), RIGHT - CELL_PADDING, top);
    sheets.y += heightOf(sum);
  }
}
