import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { fromBufferPromise } from 'yauzl';
import { bodyOf } from '../support/api.js';

export const DATEV_NUMBERS = { adviserNumber: 12345, clientNumber: 678 };

export const sum = (items, amountOf) => items.reduce((total, item) => total + amountOf(item), 0);

/** `-12,30` is -1230. */
export const centsOf = (german) => Number(german.replace(',', ''));

export async function download(api, path) {
  const answer = await api.get(`/v1/${path}`);
  bodyOf(answer);
  return answer;
}

export const report = async (api, path) => (await download(api, `reports/${path}`)).body;

/** A ZIP's files by name, in its order. */
export async function unzip(bytes) {
  const zip = await fromBufferPromise(bytes, { lazyEntries: true });
  const files = {};
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName in files) throw new Error(`${entry.fileName} is there twice.`);
    const chunks = [];
    for await (const chunk of await zip.openReadStreamPromise(entry)) chunks.push(chunk);
    files[entry.fileName] = Buffer.concat(chunks);
  }
  return files;
}

export function readCsv(bytes) {
  const { data, errors } = Papa.parse(bytes.toString(), { delimiter: ';', header: true, skipEmptyLines: true });
  if (errors.length > 0) throw new Error(errors[0].message);
  return data;
}

/** The fields of a DATEV line with their quotes, counted from 1 as DATEV does. */
export function fieldsOf(line) {
  return [undefined, ...Array.from(`${line};`.matchAll(/("(?:[^"]|"")*"|[^;"]*);/gy), (match) => match[1])];
}

export const unquoted = (field) => field.slice(1, -1).replaceAll('""', '"');

export const extfLines = (bytes) => iconv.decode(bytes, 'windows-1252').split('\r\n').slice(0, -1);

export function readExtf(bytes) {
  const [header, headings, ...rows] = extfLines(bytes).map(fieldsOf);
  return { header, headings, rows };
}

/** The Buchungsstapel of an export, whether it came as one file or as a ZIP. */
export async function datevFiles(api, query = '') {
  const { bytes, headers } = await download(api, `exports/datev?${query}`);
  return (headers.get('content-type') === 'application/zip' ? Object.values(await unzip(bytes)) : [bytes]).map(
    readExtf,
  );
}

export const datevRows = async (api, query) => (await datevFiles(api, query)).flatMap(({ rows }) => rows);

export const bookedEurCents = (row) => centsOf(row[5] || row[1]) * (row[2] === '"S"' ? 1 : -1);

/** Debit less credit of each account that is not at 0. */
export function balancesOf(rows) {
  const balances = {};
  for (const row of rows) {
    balances[row[7]] = (balances[row[7]] ?? 0) + bookedEurCents(row);
    balances[row[8]] = (balances[row[8]] ?? 0) - bookedEurCents(row);
  }
  return Object.fromEntries(Object.entries(balances).filter(([, cents]) => cents !== 0));
}
