import { execFile } from 'node:child_process';
import { expect } from 'vitest';
import { MAIN, OPERATOR_KEY, scratchFolder, SECRETS_KEY } from '../support/service.js';

/** Runs the built command, and gives `{code, stdout, stderr, bytes}`. */
export function einmal(args, env = {}, { input, main = MAIN } = {}) {
  const scratch = scratchFolder();
  const options = {
    cwd: scratch,
    encoding: 'buffer',
    maxBuffer: 1 << 28,
    env: { ...process.env, DATABASE_URL: '', DATA_DIR: '', TMPDIR: scratch, OPERATOR_KEY, SECRETS_KEY, ...env },
  };
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [main, ...args], options, (error, bytes, stderr) =>
      resolve({ code: error ? error.code : 0, stdout: bytes.toString(), stderr: stderr.toString(), bytes }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

/** What a failed command gives. */
export const failure = (code, message) => ({ code, stderr: expect.stringMatching(message) });
