import { deflateRawSync } from 'node:zlib';
import { sumOf } from '../../../domain/money.js';
import { readFiles } from './read-files.js';
import { compare, rowsOf, type Row } from './repeats.js';
import { TooLarge, Unreadable, type StatementWarning } from './transaction.js';

export interface Upload {
  transactions: number;
  sumCents: number;
  warnings: StatementWarning[];
  /** Each the deflated JSON of some slots' rows, oldest first. So they cost the main thread no pause and little memory. */
  parts: Uint8Array[];
}

export interface Refusal {
  cause: string;
  isTooLarge: boolean;
}

const ROWS_PER_PART = 1000;
const MAX_ACCOUNTS = 200;
const MAX_WARNINGS = 20;

/** Runs in a worker thread. */
export default async function readUpload(given: { bytes: Uint8Array; account?: string }): Promise<Upload | Refusal> {
  try {
    const files = await readFiles(Buffer.from(given.bytes.buffer, given.bytes.byteOffset, given.bytes.length));
    const rows = files.flatMap((file) => rowsOf(file, given.account));
    if (new Set(rows.map(({ account }) => account)).size > MAX_ACCOUNTS)
      throw new TooLarge('It has over 200 accounts.');
    const warnings = files.flatMap((file) => file.warnings).slice(0, MAX_WARNINGS);
    return { ...merged(rows), warnings };
  } catch (error) {
    if (error instanceof Unreadable) return { cause: error.message, isTooLarge: error instanceof TooLarge };
    throw error;
  }
}

/** What a ZIP holds in two formats counts once. What it repeats in one format counts again, but is imported once. */
function merged(all: Row[]): Omit<Upload, 'warnings'> {
  const upload = { transactions: 0, sumCents: 0, parts: [] as Uint8Array[] };
  const packed = (slots: Row[][]) => new Uint8Array(deflateRawSync(JSON.stringify(slots), { level: 1 }));
  let [part, size] = [[] as Row[][], 0];
  for (const slot of slotsOf(all)) {
    let rows: Row[] = [];
    for (const ofFormat of Map.groupBy(slot, ({ format }) => format).values()) {
      const { fresh, itemised } = compare(ofFormat, rows);
      const gone = new Set(itemised);
      rows = rows.filter((row) => !gone.has(row)).concat(fresh);
    }
    upload.transactions += rows.length;
    upload.sumCents += sumOf(rows, ({ amountCents }) => amountCents);
    part.push([...new Map(rows.map((row) => [row.fingerprint, row])).values()]);
    if ((size += rows.length) < ROWS_PER_PART) continue;
    upload.parts.push(packed(part));
    [part, size] = [[], 0];
  }
  if (size > 0) upload.parts.push(packed(part));
  return upload;
}

/** By day. Money in comes first, since money out may be its return. */
function* slotsOf(rows: Row[]): Generator<Row[]> {
  const days = Map.groupBy(rows, ({ bookedOn, entryCents }) => `${bookedOn} ${entryCents > 0 ? 'in' : 'out'}`);
  for (const day of [...days.keys()].sort()) yield* Map.groupBy(days.get(day)!, (row) => row.entryCents).values();
}
