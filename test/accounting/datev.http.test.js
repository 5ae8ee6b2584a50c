import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { bodyOf } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';
import { datevFiles, datevRows, download, unquoted } from './files.js';
import { bookkeepingTenant, groupsOf, seedYear } from './year.js';

const COLUMNS = new URL('../../../shared/datev/extf_v13_columns.tsv', import.meta.url);

const numbersIn = async (api, query) => (await datevRows(api, query)).map((row) => unquoted(row[11]));

describe('the Buchungsstapel of a year', () => {
  let api, files, rows, groups;
  beforeAll(async () => {
    api = await seedYear();
    files = await datevFiles(api, 'from=2026-01-01&to=2026-12-31');
    rows = files.flatMap((file) => file.rows);
    groups = groupsOf(await api.all('/v1/invoices'));
  });
  const rowOf = (matches) => rows.find((row) => unquoted(row[11]) === groups.find(matches).document.number);

  test.skipIf(!existsSync(COLUMNS))("has DATEV's headings, and each field has its type and length", () => {
    const columns = readFileSync(COLUMNS, 'utf8').trim().split('\n').slice(1);
    for (const [number, heading, type, length, decimals, required] of columns.map((line) => line.split('\t'))) {
      const pattern = {
        Text: `"([^"\\p{Cc}]|""){${required === 'yes' ? 1 : 0},${length}}"`,
        Betrag: `\\d{1,${length}},\\d{${decimals}}`,
        Zahl: `\\d{1,${length}}${decimals ? `(,\\d{1,${decimals}})?` : ''}`,
        Konto: `\\d{1,${length}}`,
        Datum: `(0[1-9]|[12]\\d|3[01])(0[1-9]|1[0-2])${number === '10' ? '' : '20\\d\\d'}`,
      }[type];
      const field = new RegExp(`^(${pattern})${required === 'yes' || type === 'Text' ? '' : '?'}$`, 'u');
      expect(files.map(({ headings }) => headings[number])).toEqual([heading, heading]);
      expect(
        rows.map((row) => row[number]).filter((value) => !field.test(value)),
        heading,
      ).toEqual([]);
    }
    expect(new Set(rows.map((row) => row.length - 1))).toEqual(new Set([columns.length]));
  });

  test('is split where the fiscal year begins', () => {
    const headers = files.map(({ header }) =>
      header
        .slice(1)
        .join(';')
        .replace(/;\d{17};/, ';NOW;'),
    );
    const start = '"EXTF";700;21;"Buchungsstapel";13;NOW;;"RE";"";"";12345;678';
    const end = '"";1;0;0;"EUR";;"";;;"03";;;"";""';
    expect(headers).toEqual([
      `${start};20250701;4;20260101;20260630;"Rechnungen 01/2026-06/2026";${end}`,
      `${start};20260701;4;20260701;20261231;"Rechnungen 07/2026-12/2026";${end}`,
    ]);
    expect(files.map((file) => new Set(file.rows.map((row) => row[10].slice(2) < '07')))).toEqual([
      new Set([true]),
      new Set([false]),
    ]);
  });

  test('books nothing of 0,00, locks nothing, and links each row to its document', () => {
    const ids = new Map(groups.map(({ document }) => [document.number, document.id]));
    for (const row of rows) {
      expect([row[1] === '0,00', row[114], unquoted(row[20])]).toEqual([
        false,
        '0',
        `BEDI "${ids.get(unquoted(row[11]))}"`,
      ]);
    }
  });

  test('fills the columns that a tax case, a currency or an earlier supply needs', () => {
    expect(rowOf(({ rate }) => rate === 25.5)).toMatchObject({
      1: '62,75',
      8: '8320',
      9: '"240"',
      40: '"FI"',
      41: '25,50',
    });
    expect(rowOf(({ taxCase }) => taxCase === 'intraEuGoods')).toMatchObject({ 9: '""', 40: '"ATU13585627"', 41: '' });
    const yen = { 1: '12345,00', 3: '"JPY"', 4: '163,27', 5: '75,61', 6: '"EUR"' };
    expect(rowOf(({ document }) => document.currency === 'JPY')).toMatchObject(yen);
    expect(rows[0]).toMatchObject({ 2: '"S"', 7: '10000', 10: '2801', 115: '', 116: '', 117: '31122026' });
    const suppliedInJune = { 10: '0107', 115: '30062026', 116: '30062026' };
    expect(rowOf(({ document }) => document.issueDate === '2026-07-01')).toMatchObject(suppliedInJune);
  });

  test("books a correction on its invoice's debtor", () => {
    const byCard = groups.find(({ document }) => document.payments.length > 0).document;
    expect(rowOf(({ document }) => document === byCard)).toMatchObject({ 2: '"S"', 7: '10100', 22: `"'=cmd"` });
    expect(rowOf(({ document }) => document.corrects?.id === byCard.id)).toMatchObject({ 2: '"H"', 7: '10100' });
  });

  test('keeps names as text', () => {
    expect(rows.filter((row) => row[10] === '1111').map((row) => unquoted(row[14]))).toEqual([
      "'=1+1",
      'Lódz "Söhne"; AG',
      '<script>alert(1)</script>',
      "'@SUM(A1)",
      'DongJing & Co. :grinning:',
    ]);
  });

  test("uses either chart, longer accounts, and the tenant's own", async () => {
    const accountsWith = async (datev) => {
      bodyOf(await api.patch('/v1/settings', { datev }));
      return [...new Set((await datevRows(api)).map((row) => row[8]))].sort().join(' ');
    };
    expect(await accountsWith({})).toBe('1590 1796 8100 8120 8125 8192 8193 8290 8300 8320 8336 8337 8338 8340 8400');
    expect(await accountsWith({ chart: 'skr04' })).toBe(
      '1370 3786 4100 4120 4125 4138 4184 4290 4300 4320 4336 4337 4338 4340 4400',
    );
    await accountsWith({ accountLength: 5, accounts: { domestic19: '44010' }, taxKeys: { domestic19: 101 } });
    const [{ header, rows: own }] = await datevFiles(api);
    expect(header).toMatchObject({ 14: '5', 27: '"04"' });
    expect(own.slice(0, 2)).toMatchObject([
      { 7: '100000', 8: '44010', 9: '"101"' },
      { 8: '43000', 9: '""' },
    ]);
  });
});

describe('the record of exports', () => {
  const MAY = 'from=2026-05-01&to=2026-05-31';

  test('hands out each document once, also backdated ones and across other ranges', async () => {
    const api = await bookkeepingTenant();
    for (const issueDate of ['2026-05-02', '2026-06-02', '2026-05-03']) await api.issue({ issueDate });
    expect(await numbersIn(api, MAY)).toEqual(['RE-2026-1', 'RE-2026-3']);
    await api.issue({ issueDate: '2026-05-04' });
    const pending = (await download(api, 'exports/datev/pending')).body;
    expect(pending).toEqual({ documents: 2, bookings: 2, controlTotalCents: 11_900 });
    expect(await numbersIn(api, 'onlyNew=true')).toEqual(['RE-2026-2', 'RE-2026-4']);
    expect(await numbersIn(api, `onlyNew=true&${MAY}`)).toEqual([]);
    await api.issue({ issueDate: '2026-05-05' });
    expect(await numbersIn(api, `onlyNew=true&${MAY}`)).toEqual(['RE-2026-5']);

    expect(await numbersIn(api, 'export=2')).toEqual(['RE-2026-2', 'RE-2026-4']);
    expect((await api.get('/v1/exports/datev?export=4')).status).toBe(404);
    expect(await api.all('/v1/exports/datev/history')).toMatchObject([
      { number: 3, documents: 1, throughPosition: 5 },
      { number: 2, from: null, to: null, documents: 2, controlTotalCents: 11_900 },
      { number: 1, from: '2026-05-01', to: '2026-05-31', throughPosition: 3 },
    ]);
  });

  test('gives what is new to only one of several who ask at once, and to no HEAD request', async () => {
    const api = await bookkeepingTenant();
    await api.issue();
    expect((await api.send('HEAD', '/v1/exports/datev?onlyNew=true')).status).toBe(200);
    const results = await Promise.allSettled([1, 2, 3, 4].map(() => numbersIn(api, 'onlyNew=true')));
    expect(results.flatMap(({ value }) => value ?? [])).toEqual(['RE-2026-1']);
  });
});

test('the export names the settings that it lacks', async () => {
  const { code, errors } = bodyOf(await (await newTenant()).get('/v1/exports/datev'), 422);
  expect([code, ...errors.map(({ path }) => path)]).toEqual([
    'DATEV_NOT_CONFIGURED',
    'datev.adviserNumber',
    'datev.clientNumber',
  ]);
});

test('the start of the fiscal year is read as people write it', async () => {
  const api = await newTenant();
  const set = (fiscalYearStart) => api.patch('/v1/settings', { datev: { fiscalYearStart } });
  for (const start of ['07-01', '2026-07-01', '1.7.', '01.07.2026', 7]) {
    expect(bodyOf(await set(start)).datev.fiscalYearStart).toBe('07-01');
  }
  for (const start of ['02-29', '13-01', '07/01', 'Juli', 0, {}]) expect((await set(start)).status).toBe(400);
});
