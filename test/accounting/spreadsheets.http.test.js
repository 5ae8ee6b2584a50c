import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { XMLParser } from 'fast-xml-parser';
import { beforeAll, expect, test } from 'vitest';
import { RECIPIENT } from '../support/api.js';
import { findProgram } from '../support/programs.js';
import { scratchFolder } from '../support/service.js';
import { shared } from '../support/shared-service.js';
import { download, readCsv, unzip } from './files.js';
import { act, AWKWARD_NAMES, bookkeepingTenant } from './year.js';

const soffice = findProgram('soffice');
const NAMES = [...AWKWARD_NAMES, '-2+3', 'a_x0041_b', 'a_x000D_x005f_b'];
const IN_CSV = NAMES.map((name) => name.replace(/^[=@-]/, "'$&"));
/** Semicolons, double quotes, UTF-8, from line 1, German. */
const GERMAN_CSV = '--infilter=CSV:59,34,76,1,,1031';

let api;
beforeAll(async () => {
  api = await bookkeepingTenant();
  let invoice;
  for (const name of NAMES) invoice = await api.issue({ recipient: { ...RECIPIENT, name } });
  await act(api, invoice, 'credit-notes', { issueDate: '2026-05-31', grossCents: 1005 });
});

async function openedByLibreOffice(format, ...options) {
  const folder = scratchFolder();
  const file = join(folder, `journal.${format}`);
  writeFileSync(file, (await download(api, `reports/journal?format=${format}`)).bytes);
  const profile = `-env:UserInstallation=file://${folder}/profile`;
  await promisify(execFile)(soffice, [
    profile,
    '--headless',
    ...options,
    '--convert-to',
    'fods',
    '--outdir',
    folder,
    file,
  ]);
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    removeNSPrefix: true,
    parseTagValue: false,
    htmlEntities: true,
  });
  const { table } = parser.parse(readFileSync(join(folder, 'journal.fods'))).document.body.spreadsheet;
  const [headings, ...rows] = table['table-row'].map((row) =>
    [row['table-cell']].flat().flatMap((cell) => Array(Number(cell['number-columns-repeated'] ?? 1)).fill(cell)),
  );
  return (title) => rows.slice(0, NAMES.length + 1).map((row) => row[headings.findIndex(({ p }) => p === title)]);
}

// What a file holds does not depend on the database, and LibreOffice is slow to start: once is enough.
if (!shared.databaseUrl) {
  test.skipIf(!soffice).each([
    ['csv', IN_CSV, [GERMAN_CSV]],
    ['xlsx', NAMES, []],
  ])('LibreOffice reads numbers, dates and text from the %s file', async (format, names, options) => {
    const cells = await openedByLibreOffice(format, ...options);
    expect(cells('Brutto EUR').map((cell) => cell.value)).toEqual([...NAMES.map(() => '59.5'), '-10.05']);
    expect(cells('Belegdatum').map((cell) => cell['date-value'])).toEqual([
      ...NAMES.map(() => '2026-05-02'),
      '2026-05-31',
    ]);
    expect(cells('Empfänger').slice(0, -1)).toEqual(names.map((p) => ({ 'value-type': 'string', p })));
  });
}

test('names stay text in every CSV file', async () => {
  const gobd = await unzip((await download(api, 'exports/gobd')).bytes);
  const reports = await Promise.all(
    ['journal', 'open-items'].map((name) => download(api, `reports/${name}?format=csv`)),
  );
  for (const bytes of [gobd['documents.csv'], ...reports.map((answer) => answer.bytes)]) {
    expect(
      readCsv(bytes)
        .map((row) => row['Empfänger'])
        .slice(0, NAMES.length),
    ).toEqual(IN_CSV);
  }
});
