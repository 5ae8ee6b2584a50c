import { once } from 'node:events';
import { get } from 'node:http';
import { beforeAll, expect, test } from 'vitest';
import { bodyOf, line, RECIPIENT, sale } from '../support/api.js';
import { bookedEurCents, download, extfLines, fieldsOf, report, sum, unzip } from './files.js';
import { bookkeepingTenant } from './year.js';

// Each rate is a DATEV row, and an invoice has at most twelve.
const rates = Array.from({ length: 10 }, (_, index) => 8.5 + index);
const lines = [...rates, 20, 19].map((vatRatePercent) => line({ name: 'A', vatRatePercent }));
lines.at(-1).taxCase = 'domestic';
const FULL = 8333;
const recipient = { ...RECIPIENT, postcode: '1010', country: 'AT' };

let api;
beforeAll(async () => {
  api = await bookkeepingTenant();
  const vatRates = [{ country: 'AT', from: '2026-01-01', standard: 20, reduced: rates }];
  bodyOf(await api.patch('/v1/settings', { vatRates }));
  const invoices = Array.from({ length: FULL }, () => sale({ recipient, lines }));
  while (invoices.length > 0) bodyOf(await api.post('/v1/invoices/batch', { invoices: invoices.splice(0, 1000) }));
  await api.issue({ recipient, lines: lines.slice(0, 3) });
  await api.issue();
});

test('downloads that stall or are abandoned hold no connection, and are not recorded', async () => {
  const headers = { authorization: `Bearer ${api.apiKey}` };
  // More than the three connections that reports may use. Each file is far larger than a socket's buffers.
  const requests = [1, 2, 3, 4].map(() => get(`${api.url}/v1/exports/datev?throughPosition=5000`, { headers }));
  try {
    await Promise.all(requests.map((request) => once(request, 'response')));
    expect((await report(api, 'journal?limit=0')).count).toBe(FULL + 2);
    expect((await api.issue({ issueDate: '2026-06-01' })).position).toBe(FULL + 3);
  } finally {
    for (const request of requests) request.destroy();
  }
  expect((await download(api, 'ledger/verify')).body).toMatchObject({ ok: true, documents: FULL + 3 });
  expect(await api.all('/v1/exports/datev/history')).toEqual([]);
});

test('99,999 rows are one file, and 100,000 are two', async () => {
  const one = await download(api, `exports/datev?throughPosition=${FULL + 1}`);
  expect(extfLines(one.bytes).length - 2).toBe(99_999);

  const two = await unzip((await download(api, 'exports/datev?from=2026-05-01&to=2026-05-31')).bytes);
  expect(Object.keys(two).map((name) => name.replace(/_[\d-]+\.csv$/, ''))).toEqual(
    [1, 2].map((part) => `EXTF_Buchungsstapel_2026-05-01_2026-05-31_${part}_Rechnungen`),
  );
  const parts = Object.values(two).map((bytes) => extfLines(bytes).slice(2));
  expect(parts.map((rows) => rows.length)).toEqual([99_999, 1]);
  const booked = sum(parts.flat(), (row) => bookedEurCents(fieldsOf(row.split(';', 5).join(';'))));
  expect(booked).toBe((await report(api, 'journal?to=2026-05-31')).totals.grossCents);
});
