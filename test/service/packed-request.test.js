import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { packed, unpacked } from '../../dist/src/idempotency/packed-request.js';
import { line, RECIPIENT } from '../support/api.js';

test('a stored request reads back as it was, whatever its texts hold', async () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('","street":"', '\x01\x03', '$&', '},{"name":"'),
  );
  const request = fc.record({
    recipient: fc.record({ name: text, street: text }),
    lines: fc.array(fc.record({ name: text })),
  });
  const readsBack = (given) => {
    const json = JSON.stringify(given);
    expect([unpacked(packed(json)), unpacked(json)]).toEqual([json, json]);
  };
  await fc.assert(fc.property(request, readsBack), { seed: 11, numRuns: 500 });
});

test('the codes of stored requests never change', () => {
  expect(packed(JSON.stringify({ recipient: RECIPIENT, lines: [line()] }))).toBe(
    '{\x02Erika Muster\x03Heidestraße 17\x0451147\x05Köln"},\x0bJahreslizenz\x0e1\x105000\x1119}]}',
  );
});
