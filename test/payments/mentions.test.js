import { expect, test } from 'vitest';
import { mentionsIn } from '../../dist/src/payments/bank/matching/mentions.js';
import { payerTest } from '../../dist/src/payments/bank/matching/names.js';
import { spellingsOf } from '../../dist/src/payments/bank/matching/spellings.js';

const STANDARD = 'RE-{YYYY}-{N}';

// Places are separated by commas, and the readings of one place by "or".
// prettier-ignore
test.each([
  [STANDARD, 'RE-2026-1 10.11.2026', 'RE-2026-1 named'],
  [STANDARD, 'RE-2026-1 10.11. 119,00 EUR', 'RE-2026-1 named'],
  [STANDARD, 'R E-20 26-12', 'RE-2026-12 named'],
  [STANDARD, 'RE-2026-12 3', 'RE-2026-12 named or RE-2026-123 named'],
  [STANDARD, 'RE-2026-1210.11.2026', 'RE-2026-12 likely'],
  [STANDARD, 're202607RE/2026/8danke', 'RE-2026-7 named, RE-2026-8 named'],
  [STANDARD, 'RE-2026-12, 13 und 14', 'RE-2026-12 named, RE-2026-13 likely, RE-2026-14 likely'],
  [STANDARD, 'R G-Nr. 2026/77', 'RE-2026-77 named'],
  [STANDARD, 'Rechnung 77', 'RE-2026-77 likely or RE-2025-77 likely'],
  [STANDARD, 'Miete 2026-11', 'RE-2026-11 hint'],
  [STANDARD, 'AB-2026-77', 'RE-2026-77 hint'],
  [STANDARD, 'Beitrag 2026 vom 2026-11-10, 119,00 EUR', ''],
  ['R{N:5}', 'Rechnung R00 123', 'R00123 named'],
  ['R{N:5}', 'Kundennr 123', 'R00123 hint'],
  ['{N}', 'Jahresbeitrag 2026', ''],
  ['{N}', 'Kd 10001 Rg 10002', '10001 hint, 10002 named'],
  ['{N:4}/{YY}', 'Rechnung 0042-26', '0042/26 named'],
])('%s in "%s"', (pattern, text, wanted) => {
  const places = mentionsIn(text, spellingsOf(pattern), 2026);
  expect(places.map((place) => place.map(({ number, trust }) => `${number} ${trust}`).join(' or ')).join(', ')).toBe(wanted);
});

test.each([
  ['MUELLER, JUERGEN', true],
  ['J. Muller', true],
  ['Jürgen und Ida Müller', true],
  ['Dr. Jürgen Mül ler', true],
  ['Jürgen Schmidt', false],
  ['Ida Müller', false],
  ['J.', false],
])('is %s Jürgen Müller: %s', (payer, isSame) => expect(payerTest(payer, '')('Jürgen Müller')).toBe(isSame));
