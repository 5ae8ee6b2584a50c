import { expect, test } from 'vitest';
import { addressLines } from '../../dist/src/documents/address-lines.js';
import { runsOf } from '../../dist/src/documents/pdf/scripts/runs.js';
import { fontsFor } from '../../dist/src/documents/pdf/scripts/script-fonts.js';
import { BODY, widthOf } from '../../dist/src/documents/pdf/text-style.js';
import { wrap } from '../../dist/src/documents/pdf/wrap.js';
import { draftReplacement } from '../../dist/src/domain/corrections/draft-replacement.js';
import { cancellation, creditNote, invoice, line, NAMES_IN_OTHER_SCRIPTS } from './samples.js';

test.each([
  ['DE', '51147', 'Köln', 'NRW', 'N|Second|First|51147 Köln'],
  ['US', '97477', 'Springfield', 'OR', 'N|First|Second|Springfield, OR 97477'],
  ['US', '97477', 'Springfield', undefined, 'N|First|Second|Springfield 97477'],
  ['GB', 'SW1A 1AA', 'London', undefined, 'N|First|Second|London|SW1A 1AA'],
  ['IT', '00184', 'Roma', 'RM', 'N|First|Second|00184 Roma RM'],
  ['BR', '01310-100', 'São Paulo', 'SP', 'N|First|Second|São Paulo-SP|01310-100'],
  ['AE', undefined, 'Al Ain', 'Abu Dhabi', 'N|First|Second|Al Ain|Abu Dhabi'],
  ['JP', '100-0001', 'Chiyoda', 'Tokyo', 'N|First|Second|Chiyoda, Tokyo 100-0001'],
  ['JP', '100-0001', '千代田区', '東京都', '100-0001|東京都千代田区|First|Second|N'],
])('an address in %s %s %s', (country, postcode, city, region, lines) => {
  const address = { name: 'N', street: 'First', street2: 'Second', country, postcode, city, region };
  expect(addressLines(address).join('|')).toBe(lines);
});

test.each([
  ['An: אב גד 12', ['An: ', '12', ' ', 'גד', ' ', 'אב']],
  ['אב (AB) גד', ['גד', '( ', 'AB', ' )', 'אב']],
  ['شركة ١٢ AB', ['AB', ' ', '١٢', ' ', 'شركة']],
])('the runs of %s from left to right', (row, runs) => {
  expect(runsOf(row).map(({ text }) => text)).toEqual(runs);
});

test('shared characters take their Japanese form for a buyer in Japan', () => {
  const fontsOf = (country) => runsOf('直这𠮷', fontsFor(country)).map(({ font }) => font.id.slice(-2));
  expect([fontsOf('JP'), fontsOf('CN')]).toEqual([
    ['JP', 'SC', 'JP'],
    ['SC', 'JP'],
  ]);
});

test.each(NAMES_IN_OTHER_SCRIPTS)('%s wraps inside its width, and loses nothing', (name) => {
  const text = `${name}。（${name}）`.repeat(3);
  const ink = (string) => string.replace(/[\s\u200e\u200f]/g, '');
  for (const width of [20, 90, 200]) {
    const lines = wrap(text, BODY, width);
    expect(ink(lines.join(''))).toBe(ink(text));
    expect(lines.filter((row) => widthOf(row, BODY) > width * (width > 20 ? 1.01 : 1.5))).toEqual([]);
    if (width === 200) expect(lines.filter((row) => /^[。）]|（$/.test(row))).toEqual([]);
  }
});

test('an invoice from before the limit on size can be corrected, but not given new lines past it', () => {
  const description = 'x\n'.repeat(1000);
  const old = invoice({ lines: Array(40).fill(line()) });
  for (const one of old.lines) one.description = description;
  const context = { today: '2026-05-20', seller: old.seller, sandbox: false, language: 'de' };
  const replace = (changes) => draftReplacement({ invoice: old, corrections: [], payments: [] }, changes, context);

  expect(cancellation(old).lines).toHaveLength(40);
  expect(creditNote(old).lines).toHaveLength(1);
  expect(replace({ note: 'Neu' }).replacement.lines).toHaveLength(40);
  expect(() => replace({ lines: Array(40).fill(line({ description })) })).toThrow(/limits/);
});

test('Thai breaks between its words', () => {
  expect(wrap('บริษัทจำกัดมหาชน', BODY, 35)).toEqual(['บริษัท', 'จำกัด', 'มหาชน']);
});
