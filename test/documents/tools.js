import { execFile, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';
import { findProgram } from '../support/programs.js';

const VALIDATOR = fileURLToPath(new URL('../../../shared/einvoice/validate', import.meta.url));
const VERAPDF = process.env.VERAPDF ?? findProgram('verapdf');

export const hasValidator = existsSync(VALIDATOR) && Boolean(findProgram('java') && findProgram('xmllint'));
export const hasVeraPdf = VERAPDF !== undefined;
export const hasPoppler = findProgram('pdftotext') !== undefined;

const folder = mkdtempSync(join(tmpdir(), 'einmal-documents-'));
afterAll(() => rmSync(folder, { recursive: true }));

export function save(name, bytes) {
  writeFileSync(join(folder, name), bytes);
  return name;
}

/** Both checkers exit with an error when a file fails, so only their output counts. */
function outputLines(command, options) {
  return new Promise((resolve, reject) =>
    execFile(command, options, { cwd: folder, maxBuffer: 1 << 26 }, (error, stdout) =>
      stdout ? resolve(stdout.trim().split('\n')) : reject(error),
    ),
  );
}

/** The official schemas' and rules' errors and warnings for each saved file. */
export async function ruleFindings(files) {
  const verdicts = (await outputLines(VALIDATOR, files)).map((line) => JSON.parse(line));
  return Object.fromEntries(verdicts.map(({ file, errors, warnings }) => [file, [...errors, ...warnings]]));
}

/** What Factur-X's own schema and rules find in the saved files. */
export function facturXFindings(files) {
  return new Promise((resolve) =>
    execFile(`${VALIDATOR}-factur-x`, files, { cwd: folder }, (_, stdout, stderr) =>
      resolve((stdout + stderr).split('\n').filter(Boolean)),
    ),
  );
}

/** veraPDF's `PASS` or `FAIL` for each saved file. */
export async function pdfAVerdicts(files) {
  const lines = await outputLines(VERAPDF, ['-f', '3b', '--format', 'text', ...files]);
  const verdicts = lines.map((line) => /^(\w+) .*\/(\S+\.pdf)/.exec(line)).filter(Boolean);
  return Object.fromEntries(verdicts.map(([, verdict, file]) => [file, verdict]));
}

/** Runs one of Poppler's tools on a PDF, which it must read without a complaint. `PDF` stands for the file. */
export function poppler(pdf, command, ...options) {
  const file = save('current.pdf', pdf);
  const line = options.map((option) => (option === 'PDF' ? file : option));
  const { stdout, stderr, status } = spawnSync(command, line, { cwd: folder, maxBuffer: 1 << 28 });
  if (status !== 0 || stderr.length > 0) throw new Error(`${command}: ${stderr}`);
  return stdout;
}

export function attachmentOf(pdf, place = 1) {
  poppler(pdf, 'pdfdetach', '-save', String(place), '-o', 'attached.xml', 'PDF');
  return readFileSync(join(folder, 'attached.xml'));
}

/** Each page's text, with single spaces between words. */
export function pagesOf(pdf) {
  const pages = String(poppler(pdf, 'pdftotext', '-layout', 'PDF', '-')).split('\f');
  return pages.slice(0, -1).map((page) => page.replace(/\s+/g, ' '));
}
