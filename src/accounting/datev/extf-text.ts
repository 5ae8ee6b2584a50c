import anyAscii from 'any-ascii';
import iconv from 'iconv-lite';
import { inertText } from '../tables/german-text.js';

const ENCODING = 'windows-1252';
const UPPER_HALF = iconv.decode(Buffer.from(Array.from({ length: 128 }, (_, index) => 128 + index)), ENCODING);
const NOT_IN_ENCODING = new RegExp(`[^\\x00-\\x7f${UPPER_HALF.replaceAll('\uFFFD', '')}]`, 'gu');

/** A quoted field of at most `length` characters, with letters that Windows-1252 lacks transliterated. */
export function extfText(text: string, length: number): string {
  const field = inertText(text.replace(NOT_IN_ENCODING, anyAscii)).slice(0, length);
  return `"${field.replaceAll('"', '""')}"`;
}

export function encodeExtf(text: string): Buffer {
  return iconv.encode(text, ENCODING);
}
