import { closeSync, fsyncSync, mkdirSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { SetupError } from '../../config/config.js';

export const databaseFolderOf = (dataDir: string) => join(dataDir, 'postgres');

/** A backup holds this lock while it copies the database's files, and the service while it writes a checkpoint. */
export const checkpointLockOf = (dataDir: string) => join(dataDir, 'checkpoint.lock');

/** Returns the way to release the lock, or nothing if it is taken. The kernel releases it however the process ends. */
export function lockFile(file: string, { shared = false } = {}): (() => void) | undefined {
  const descriptor = openSync(file, shared ? 'r' : 'a', 0o600);
  if (tryLock(descriptor, { shared })) return () => closeSync(descriptor);
  closeSync(descriptor);
  return undefined;
}

/** Two processes on one folder damage it. */
export function lockFolder(dataDir: string): () => void {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const release = lockFile(join(dataDir, 'lock'));
  if (release) return release;
  throw new SetupError(
    `${dataDir} is locked: another einmal process uses it. For several instances, set DATABASE_URL.`,
  );
}

/** A private folder that goes when the process exits. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'einmal-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Puts a file, or the names in a folder, on the disk. */
export function syncPath(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
