import { OTHER_SCRIPTS } from './scripts/runs.js';
import { scriptWidth } from './scripts/script-text.js';
import { BOLD, REGULAR, type Typeface } from './typeface.js';

/** Red, green and blue from 0 to 1, as PDF operands. */
export type Color = string;

export const BLACK: Color = '0 0 0';
const INK: Color = '0.1 0.11 0.13';
const GREY: Color = '0.38 0.4 0.44';
export const HAIRLINE: Color = '0.82 0.83 0.85';

export interface TextStyle {
  face: Typeface;
  size: number;
  color: Color;
}

export const BODY: TextStyle = { face: REGULAR, size: 9, color: INK };
export const STRONG: TextStyle = { ...BODY, face: BOLD };
export const DETAIL: TextStyle = { face: REGULAR, size: 8, color: GREY };
export const FINE_PRINT: TextStyle = { ...DETAIL, size: 7 };

export function lineHeight(style: TextStyle): number {
  return style.size * 1.4;
}

export function widthOf(text: string, style: TextStyle): number {
  const { face, size } = style;
  return OTHER_SCRIPTS.test(text) ? (scriptWidth(text, face) * size) / 1000 : face.width(text, size);
}

export interface Palette {
  accent: Color;
  /** The accent, darkened where it would be hard to read on white. */
  heading: Color;
  tint: Color;
}

export function paletteOf(accentColor = '#1F3A5F'): Palette {
  const channels = [1, 3, 5].map((at) => parseInt(accentColor.slice(at, at + 2), 16) / 255);
  const [red = 0, green = 0, blue = 0] = channels;
  const brightness = 0.299 * red + 0.587 * green + 0.114 * blue;
  const color = (change: (channel: number) => number) =>
    channels.map((channel) => change(channel).toFixed(3)).join(' ');
  return {
    accent: color((channel) => channel),
    heading: color((channel) => channel * Math.min(1, 0.42 / brightness)),
    tint: color((channel) => 0.92 + 0.08 * channel),
  };
}
