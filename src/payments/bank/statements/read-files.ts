import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { fromBufferPromise, type Entry, type ZipFile } from 'yauzl';
import { readCamt } from './camt.js';
import { readCsv } from './csv.js';
import { isMt940, readMt940 } from './mt940.js';
import { at, checkCount, TooLarge, Unreadable, type StatementFile } from './transaction.js';
import { quoted } from './values.js';

const MIB = 1024 * 1024;
export const MAX_FILE_BYTES = 32 * MIB;
/** camt is wordy, and is read piece by piece. */
const MAX_XML_BYTES = 128 * MIB;
const MAX_UNPACKED_BYTES = 256 * MIB;
const MAX_FILES = 5000;
/** No statement is packed this well. */
const MAX_RATIO = 500;
const CHUNK_BYTES = 64 * 1024;

/** What people upload by mistake, by its first bytes. */
const OTHER_FILES: [string, string][] = [
  ['%PDF', 'It is a PDF. Export the transactions as camt, MT940 or CSV.'],
  ['\xd0\xcf\x11\xe0', 'It is an Excel workbook. Save it as CSV.'],
  ['\x1f\x8b', 'It is packed with gzip. Unpack it first.'],
  ['PK', 'It is a ZIP inside a ZIP. Unpack it first.'],
];
/** What an operating system or a bank packs beside the statements. */
const BYCATCH = /\/$|(^|\/)(__MACOSX\/|\.|Thumbs\.db$)|\.pdf$/i;

/** The statements in an upload: one file, or those of a ZIP. Throws `Unreadable`. */
export async function readFiles(bytes: Buffer): Promise<StatementFile[]> {
  if (bytes.toString('latin1', 0, 2) !== 'PK') return [readFile(bytes)];
  const zip = await fromBufferPromise(bytes, { lazyEntries: true }).catch(damaged);
  const files: StatementFile[] = [];
  let count = 0;
  for (const entry of await entriesOf(zip).catch(damaged)) {
    const content = await unpack(zip, entry).catch(damaged);
    files.push(at(quoted(entry.fileName), () => readFile(content)));
    checkCount((count += files.at(-1)!.transactions.length));
  }
  if (files.length === 0) throw new Unreadable('The ZIP holds no statement. Export camt, MT940 or CSV.');
  return files;
}

function readFile(bytes: Buffer): StatementFile {
  const other = OTHER_FILES.find(([start]) => bytes.toString('latin1', 0, start.length) === start);
  if (other) throw new Unreadable(other[1]);
  const encoding = getBOMEncoding(bytes) ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  const start = new TextDecoder(encoding).decode(bytes.subarray(0, CHUNK_BYTES)).trimStart();
  if (start === '') throw new Unreadable('The file is empty.');
  if (/^--.*\r\ncontent-disposition/i.test(start)) {
    throw new Unreadable('It was sent as a form. Send the file itself as the body, as curl --data-binary does.');
  }
  if (start.startsWith('<')) return readCamt(chunksOf(bytes, encoding));
  if (bytes.length > MAX_FILE_BYTES) throw new TooLarge('It is over the limit of 32 MiB.');
  const text = new TextDecoder(encoding).decode(bytes);
  return isMt940(start) ? readMt940(text) : readCsv(text);
}

function* chunksOf(bytes: Buffer, encoding: string): Generator<string> {
  const decoder = new TextDecoder(encoding);
  for (let from = 0; from < bytes.length; from += CHUNK_BYTES) {
    yield decoder.decode(bytes.subarray(from, from + CHUNK_BYTES), { stream: true });
  }
}

/** Goes by the sizes that the ZIP states. yauzl stops at an entry that outgrows its own. */
async function entriesOf(zip: ZipFile): Promise<Entry[]> {
  if (zip.entryCount > MAX_FILES) throw new TooLarge('The ZIP holds over 5,000 files.');
  const entries: Entry[] = [];
  let total = 0;
  for await (const entry of zip.eachEntry()) {
    const { fileName, uncompressedSize: size, compressedSize } = entry;
    if (/^(\[Content_Types\]\.xml|mimetype)$/.test(fileName)) throw new Unreadable('It is a workbook. Save it as CSV.');
    if (BYCATCH.test(fileName)) continue;
    if (entry.isEncrypted()) throw new Unreadable('The ZIP has a password. Unpack it first.');
    total += size;
    if (size > MAX_XML_BYTES || total > MAX_UNPACKED_BYTES || size > MAX_RATIO * compressedSize + MIB) {
      throw new TooLarge('The ZIP unpacks to over 128 MiB in a file, 256 MiB in all, or 500 times its size.');
    }
    entries.push(entry);
  }
  return entries;
}

async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer> {
  const content = Buffer.alloc(entry.uncompressedSize);
  let filled = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) filled += (chunk as Buffer).copy(content, filled);
  if (crc32(content) !== entry.crc32) throw new Error('Wrong checksum');
  return content;
}

function damaged(error: unknown): never {
  throw error instanceof Unreadable ? error : new Unreadable('The ZIP is damaged or cut off.');
}
