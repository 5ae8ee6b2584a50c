import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const MAIN = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));
export const OPERATOR_KEY = 'operator-key-for-tests';
export const SECRETS_KEY = 'a secrets key for tests, of at least 32 characters';

const START_TIMEOUT_MS = 100_000;
const scratchFolders = [];
const children = new Set();

process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true });
});

/** A new folder that goes when this process ends. */
export function scratchFolder() {
  scratchFolders.push(mkdtempSync(join(tmpdir(), 'einmal-test-')));
  return scratchFolders.at(-1);
}

/**
 * Starts the built service as a process of its own, on a free loopback port: on `databaseUrl`, else on the embedded
 * database in `dataDir`. Rejects with its output if it does not come up.
 */
export async function startService({ databaseUrl = '', dataDir, env = {}, command = [process.execPath, MAIN] } = {}) {
  const scratch = scratchFolder();
  dataDir ??= join(scratch, 'data');
  const logFile = join(scratch, 'log');
  const output = openSync(logFile, 'a');
  const child = spawn(command[0], [...command.slice(1), 'serve'], {
    env: {
      ...process.env,
      HOST: '127.0.0.1',
      PORT: '0',
      TMPDIR: scratch,
      DATABASE_URL: databaseUrl,
      DATA_DIR: dataDir,
      OPERATOR_KEY,
      SECRETS_KEY,
      VAT_CHECK_URL: 'off',
      ECB_URL: 'off',
      ...env,
    },
    stdio: ['ignore', output, output],
  });
  closeSync(output);
  children.add(child);
  const exited = once(child, 'exit').finally(() => children.delete(child));
  const log = () => readFileSync(logFile, 'utf8');
  const end = async (signal) => {
    child.kill(signal);
    return (await exited)[0];
  };

  for (const deadline = Date.now() + START_TIMEOUT_MS; children.has(child) && Date.now() < deadline; await sleep(50)) {
    const url = /"url":"([^"]+)","msg":"Listening"/.exec(log())?.[1];
    // `stop` and `kill` give the exit code.
    if (url)
      return { url, pid: child.pid, dataDir, logFile, log, stop: () => end('SIGTERM'), kill: () => end('SIGKILL') };
  }
  await end('SIGKILL');
  throw new Error(`The service did not start:\n${log()}`);
}
