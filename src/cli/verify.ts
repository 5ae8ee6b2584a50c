import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { UnreadableExport, verifyExport } from '../accounting/verify/verify-export.js';
import { DamagedBackup, readBackup, rowsOf } from '../database/backup/backup-file.js';
import { EXIT, FaultyFile } from './exit.js';
import { counted, endProgress, progressOf } from './progress.js';

const GZIP_SIGNATURE = '1f8b';

interface Verdict {
  result: { ok: boolean };
  lines: string[];
}

export async function verify(file: string, { json = false }): Promise<void> {
  const signature = (await buffer(createReadStream(file, { end: 1 }))).toString('hex');
  try {
    const { result, lines } = await (signature === GZIP_SIGNATURE ? judgeBackup(file) : judgeExport(file));
    endProgress();
    console.log(json ? JSON.stringify(result, null, 2) : lines.join('\n'));
    if (!result.ok) process.exitCode = EXIT.faultyFile;
  } catch (error) {
    if (error instanceof DamagedBackup) throw new FaultyFile(`${file} is not a whole backup. ${error.message}`);
    throw error instanceof UnreadableExport ? new FaultyFile(error.message) : error;
  }
}

async function judgeExport(file: string): Promise<Verdict> {
  const result = await verifyExport(file, progressOf('documents and payments checked'));
  const { ok, problems, problemCount, documents, payments, from, to, head } = result;
  const checked = `${counted(documents)} documents and ${counted(payments)} payments`;
  const lines = [
    ...problems.map(({ chain, position, number, fault, detail }) =>
      [fault, `${chain} position ${position}`, number, detail].filter(Boolean).join(': '),
    ),
    ok ? `OK: ${checked}.` : `FAILED: ${counted(problemCount)} problems in ${checked}.`,
    `Period: ${from} to ${to}`,
    `Head of the documents: position ${head.position}, hash ${head.hash}`,
    `Head of the payments: position ${head.paymentPosition}, hash ${head.paymentHash}`,
  ];
  return { result, lines };
}

async function judgeBackup(file: string): Promise<Verdict> {
  const { header, pages } = await readBackup(createReadStream(file));
  const onProgress = progressOf('rows checked');
  const result = { ok: true, createdAt: header.createdAt, rows: 0 };
  for await (const page of pages) onProgress((result.rows += rowsOf(page).length), header.estimatedRows);
  return { result, lines: [`OK: a whole backup of ${counted(result.rows)} rows, as of ${result.createdAt}.`] };
}
