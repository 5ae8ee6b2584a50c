import { describe, expect, test } from 'vitest';
import { bodyOf, sale } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';

const putSeries = (api, name, pattern, start) => api.put(`/v1/series/${name}`, { pattern, start });

async function numbersOf(api, series, ...issueDates) {
  const numbers = [];
  for (const issueDate of issueDates) numbers.push((await api.issue({ series, issueDate })).number);
  return numbers;
}

function expectRefused(answer, path, cause) {
  expect(bodyOf(answer, 422)).toMatchObject({ code: 'SERIES_INVALID', errors: [{ path }] });
  expect(answer.body.detail).toContain(cause);
}

describe('series', () => {
  // The shared service runs at UTC-11 on the embedded database, and at UTC+14 on PostgreSQL.
  test("count by the year of the issue date, in any time zone of the server's", async () => {
    const api = await newTenant();
    const days = ['2027-01-02', '2026-12-31', '2027-01-03', '2027-01-01'];
    expect(await numbersOf(api, 'invoice', ...days)).toEqual(['RE-2027-1', 'RE-2026-1', 'RE-2027-2', 'RE-2027-3']);
    expect((await api.all('/v1/invoices')).map(({ issueDate }) => issueDate)).toEqual(days);
    expect(await api.all('/v1/invoices?from=2026-12-31&to=2026-12-31')).toMatchObject([{ number: 'RE-2026-1' }]);
    expect(await api.all('/v1/series')).toEqual([
      { name: 'correction', pattern: 'RK-{YYYY}-{N}', counters: [] },
      {
        name: 'invoice',
        pattern: 'RE-{YYYY}-{N}',
        counters: [
          { year: 2026, firstNumber: 1, nextNumber: 2 },
          { year: 2027, firstNumber: 1, nextNumber: 4 },
        ],
      },
    ]);
  });

  test('never restart without a year, and go on after an earlier tool with a start', async () => {
    const api = await newTenant();
    bodyOf(await putSeries(api, 'Shop', ' S/{n:3} ', { nextNumber: '999' }));
    expect(await numbersOf(api, 'SHOP', '2025-12-31', '2026-01-01')).toEqual(['S/999', 'S/1000']);
    bodyOf(await api.get(`/v1/invoices/${encodeURIComponent('S/999')}`));

    expectRefused(await putSeries(api, 'invoice', 'RE-{YYYY}-{N}', { nextNumber: 7 }), 'start.year', 'required');
    for (const nextNumber of [500, 418])
      bodyOf(await putSeries(api, 'invoice', 'RE-{YYYY}-{N}', { year: 2025, nextNumber }));
    expect(await numbersOf(api, 'invoice', '2025-06-01', '2026-01-01')).toEqual(['RE-2025-418', 'RE-2026-1']);
    expect(bodyOf(await api.get('/v1/ledger/verify')).ok).toBe(true);
  });

  test('in use refuse what would leave a gap or repeat a number', async () => {
    const api = await newTenant();
    await numbersOf(api, 'invoice', '2026-01-01', '2026-01-02');
    const restart = (nextNumber) => putSeries(api, 'invoice', 'RE-{YYYY}-{N}', { year: 2026, nextNumber });
    expectRefused(await restart(2), 'start.nextNumber', 'repeat a number');
    expectRefused(await restart(4), 'start.nextNumber', 'leave a gap');
    bodyOf(await restart(3));
    expectRefused(await putSeries(api, 'invoice', 'RE-{N}'), 'pattern', 'leave a gap');
    expectRefused(await putSeries(api, 'invoice', 'RE-{N}-{YYYY}'), 'pattern', 'repeat a number');
    expectRefused(await putSeries(api, 'shop', 're-20{YY}-{N:4}'), 'pattern', '"invoice"');
    expectRefused(await putSeries(api, 'invoice', 'RK-{YYYY}-{N}'), 'pattern', '"correction"');

    bodyOf(await putSeries(api, 'invoice', 'RE-{YYYY}-{N:4}'));
    expect(await numbersOf(api, 'invoice', '2026-01-03')).toEqual(['RE-2026-0003']);
    bodyOf(await putSeries(api, 'invoice', 'INV{YY}-{N}'));
    expect(await numbersOf(api, 'invoice', '2026-01-04')).toEqual(['INV26-4']);
    expectRefused(await putSeries(api, 'shop', 'RE-{YYYY}-{N}'), 'pattern', '"invoice"');
    expect(bodyOf(await api.get('/v1/ledger/verify')).ok).toBe(true);
  });

  test('not yet in use can become anything', async () => {
    const api = await newTenant();
    bodyOf(await putSeries(api, 'invoice', 'RE-{YYYY}-{N}', { year: 2026, nextNumber: 50 }));
    expect(bodyOf(await putSeries(api, 'invoice', '{N}')).counters).toEqual([]);
    bodyOf(await putSeries(api, 'shop', 'RE-{YYYY}-{N}'));
    expect([await numbersOf(api, 'invoice', '2026-01-01'), await numbersOf(api, 'shop', '2026-01-01')]).toEqual([
      ['1'],
      ['RE-2026-1'],
    ]);
  });

  test('can have any name, also one that every JavaScript object has', async () => {
    const api = await newTenant();
    expect(bodyOf(await api.post('/v1/invoices', sale({ series: 'constructor' })), 422).code).toBe('SERIES_UNKNOWN');
    bodyOf(await putSeries(api, 'constructor', 'C-{N}'));
    bodyOf(await putSeries(api, 'prototype', 'P-{N}'));
    expect(await numbersOf(api, 'constructor', '2026-01-01')).toEqual(['C-1']);
    expect(await numbersOf(api, 'prototype', '2026-01-01')).toEqual(['P-1']);
    for (const name of ['__proto__', 'a%20b', 'x'.repeat(41)]) bodyOf(await putSeries(api, name, 'X-{N}'), 400);
  });

  test("stop before a number outgrows DATEV's field", async () => {
    const api = await newTenant();
    expectRefused(await putSeries(api, 'long', 'RE_{N}'), 'pattern', 'DATEV');
    bodyOf(await putSeries(api, 'long', `${'X'.repeat(30)}{N}`, { nextNumber: 999_999 }));
    expect((await api.issue({ series: 'long' })).number).toHaveLength(36);
    expect(bodyOf(await api.post('/v1/invoices', sale({ series: 'long' })), 422).code).toBe('SERIES_EXHAUSTED');
  });
});

describe('periods', () => {
  test('close through a past day, for good', async () => {
    const api = await newTenant();
    const close = (through) => api.post('/v1/periods/close', { through });
    const { issueDate: today } = await api.issue({ issueDate: undefined });
    expect(bodyOf(await close(today), 422).code).toBe('PERIOD_NOT_OVER');
    expect(bodyOf(await api.get('/v1/periods'))).toEqual({ closedThrough: null });
    for (const through of ['31.03.2025', '2025-04-30', '2025-04-30']) bodyOf(await close(through));
    expect(bodyOf(await close('2025-04-29'), 422).code).toBe('PERIOD_CLOSED');
    expect(bodyOf(await api.get('/v1/periods'))).toEqual({ closedThrough: '2025-04-30' });

    const late = await api.post('/v1/invoices', sale({ idempotencyKey: 'k', issueDate: '2025-04-30' }));
    expect(bodyOf(late, 422)).toMatchObject({ code: 'PERIOD_CLOSED', errors: [{ path: 'issueDate' }] });
    expect((await api.issue({ idempotencyKey: 'k', issueDate: '2025-05-01' })).number).toBe('RE-2025-1');
  });

  test('take no document after the answer, though requests were racing', async () => {
    const api = await newTenant();
    const issueUntilClosed = async () => {
      while ((await api.post('/v1/invoices', sale())).status === 201);
    };
    const racing = Array.from({ length: 8 }, issueUntilClosed);
    await api.issue();
    bodyOf(await api.post('/v1/periods/close', { through: '2026-05-31' }));
    const atClosing = await api.all('/v1/invoices');
    await Promise.all(racing);
    expect(await api.all('/v1/invoices')).toHaveLength(atClosing.length);
  });
});
