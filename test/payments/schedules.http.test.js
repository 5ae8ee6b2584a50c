import { expect, test } from 'vitest';
import { bodyOf, line, RECIPIENT } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';
import { inDays, mattersOf } from './shop.js';

const invoice = { recipient: RECIPIENT, lines: [line()] };
const put = (api, fields) => api.put('/v1/schedules/miete', { every: 'month', invoice, ...fields });
const periodsOf = async (api) =>
  (await api.all('/v1/invoices')).map(({ servicePeriod: { from, to } }) => `${from} ${to}`);

test.each([
  [
    { startsOn: '2026-01-31', endsOn: '2026-03-31' },
    ['2026-01-31 2026-02-27', '2026-02-28 2026-03-30', '2026-03-31 2026-04-29'],
  ],
  [
    { every: 'quarter', startsOn: '2026-01-01', endsOn: '2026-06-30' },
    ['2026-01-01 2026-03-31', '2026-04-01 2026-06-30'],
  ],
  [{ every: 'year', startsOn: '2024-02-29', endsOn: '2025-12-31' }, ['2024-02-29 2025-02-27', '2025-02-28 2026-02-27']],
  [{ startsOn: inDays(2) }, []],
])('each period that has begun gets one invoice: %j', async (rhythm, periods) => {
  const api = await newTenant();
  bodyOf(await api.post('/v1/periods/close', { through: '2026-05-31' }));
  const answers = await Promise.all([put(api, rhythm), put(api, rhythm)]);
  expect(bodyOf(answers[0]).nextOn).toBe(periods.length > 0 ? undefined : rhythm.startsOn);
  expect(await periodsOf(api)).toEqual(periods);
  expect(await mattersOf(api, 'possibleDuplicate')).toEqual([]);
});

test('a change bills no day twice, even after the schedule was deleted', async () => {
  const api = await newTenant();
  bodyOf(await put(api, { startsOn: '2026-01-01', endsOn: '2026-02-28' }));
  for (const rhythm of [
    { every: 'quarter', startsOn: '2026-01-01' },
    { startsOn: '2026-01-15' },
    { startsOn: '2025-12-01' },
  ]) {
    expect(bodyOf(await put(api, rhythm), 422).code).toBe('SCHEDULE_OVERLAP');
  }
  bodyOf(await api.delete('/v1/schedules/miete'));
  bodyOf(await api.get('/v1/schedules/miete'), 404);
  expect(await api.all('/v1/schedules')).toEqual([]);
  const dearer = { ...invoice, lines: [line({ unitPriceCents: 6000 })] };
  expect(
    bodyOf(await put(api, { startsOn: '2026-01-01', endsOn: '2026-03-01', invoice: dearer })).invoicedThrough,
  ).toBe('2026-03-31');
  bodyOf(await put(api, { every: 'quarter', startsOn: '2026-04-01', endsOn: '2026-04-01' }));
  const issued = (await api.all('/v1/invoices')).map(
    ({ idempotencyKey, totals }) => `${idempotencyKey} ${totals.netCents}`,
  );
  expect(issued).toEqual(
    ['01-01 5000', '02-01 5000', '03-01 6000', '04-01 5000'].map((end) => `schedule:miete:2026-${end}`),
  );
});

test('what could never be issued is refused at once', async () => {
  const api = await newTenant();
  for (const [fields, status, path] of [
    [{ invoice: { ...invoice, lines: [line({ vatRatePercent: 18 })] } }, 422, 'invoice.lines[0].vatRatePercent'],
    [{ invoice: { ...invoice, series: 'abo' } }, 422, 'invoice.series'],
    [{ invoice: { ...invoice, dueDate: '2026-05-01' } }, 422, 'invoice.dueDate'],
    [{ endsOn: '2026-01-01' }, 422, 'endsOn'],
    [{ startsOn: '1926-01-01' }, 422, 'startsOn'],
    [{ every: 'week' }, 400, 'every'],
  ]) {
    expect(bodyOf(await put(api, { startsOn: inDays(30), ...fields }), status).errors[0].path).toBe(path);
  }
  expect(await api.all('/v1/schedules')).toEqual([]);
});

test('a period that is refused stops the schedule, and waits for a person', async () => {
  const api = await newTenant();
  // The rate of 16% ended with 2020.
  const rhythm = { startsOn: '2020-12-01', endsOn: '2021-02-01' };
  bodyOf(await put(api, { ...rhythm, invoice: { ...invoice, lines: [line({ vatRatePercent: 16 })] } }));
  expect(await mattersOf(api, 'scheduleFailed')).toMatchObject([{ subject: { name: 'miete', from: '2021-01-01' } }]);
  bodyOf(await put(api, rhythm));
  expect(await mattersOf(api, 'scheduleFailed')).toEqual([]);
  expect(await periodsOf(api)).toHaveLength(3);
});
