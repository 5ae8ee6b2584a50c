import { describe, expect, test } from 'vitest';
import { GERMAN_BUYER, invoice, line, longestRequest, manyLines, pdfOf, SHOWCASE } from './samples.js';
import { hasPoppler, poppler } from './tools.js';

const MM = 72 / 25.4;
const WORD = /<word xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</g;

/** Each page's words, with their boxes in millimetres. */
function wordsOf(document) {
  const [, ...pages] = String(poppler(pdfOf(document), 'pdftotext', '-bbox', 'PDF', '-')).split('<page ');
  return pages.map((page) =>
    [...page.matchAll(WORD)].map((match) => {
      const [left, top, right, bottom] = match.slice(1, 5).map((points) => points / MM);
      return { left, top, right, bottom, text: match[5] };
    }),
  );
}

const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.1 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.1;

function faultsOf(document) {
  return wordsOf(document).flatMap((words, page) =>
    words.flatMap((word, index) => {
      const outside = word.left < 24.9 || word.right > 190.1 || word.top < 8 || word.bottom > 286;
      const covered = words.slice(0, index).some((other) => overlap(word, other));
      return outside || covered ? { page, ...word } : [];
    }),
  );
}

describe.skipIf(!hasPoppler)('no word overlaps another or leaves the margins', () => {
  test.each(Object.keys(SHOWCASE))('%s', (name) => {
    expect(faultsOf(SHOWCASE[name]())).toEqual([]);
  });

  test('with the widest character of the font in every field', () => {
    expect(faultsOf({ ...invoice(longestRequest('⸻')), number: 'W'.repeat(36) })).toEqual([]);
  });

  test('wherever the page breaks', () => {
    for (let count = 8; count <= 22; count++) {
      expect(faultsOf(invoice({ lines: manyLines(count), note: 'Vielen Dank.\nBis bald.' })), String(count)).toEqual(
        [],
      );
    }
  });
});

describe.skipIf(!hasPoppler)('long texts', () => {
  test('a description runs on over pages and loses nothing', () => {
    const words = Array.from({ length: 300 }, (_, index) => `z${index}`);
    const pages = wordsOf(invoice({ lines: [line({ description: words.join('\n') })] }));
    const printed = pages.flat().map(({ text }) => text);
    expect(printed.filter((text) => /^z\d+$/.test(text))).toEqual(words);
  });

  test('leave no table head alone at the foot of a page', () => {
    const [first, second] = wordsOf(SHOWCASE['longest-words']()).map((page) => page.map(({ text }) => text));
    expect(first).not.toContain('Pos.');
    expect(second).toContain('Pos.');
  });

  test.each([1, 40])('an address with a name of %i words is whole in the envelope window', (count) => {
    const recipient = { ...GERMAN_BUYER, name: 'Name '.repeat(count).trim(), street2: 'Hinterhaus', country: 'AT' };
    const [page] = wordsOf(invoice({ recipient, lines: [line({ taxCase: 'domestic' })] }));
    const window = page.filter(({ right, top, bottom }) => right <= 105.1 && top >= 62.6 && bottom <= 90);
    expect(window.map(({ text }) => text).join(' ')).toBe(
      `${recipient.name} Hinterhaus Heidestraße 17 51147 Köln ÖSTERREICH`,
    );
  });
});
