import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deserialize } from 'node:v8';
import { zstdDecompressSync } from 'node:zlib';
import { syncPath } from './data-folder.js';

/** A database as `initdb` leaves it. The build packs it, since `initdb` takes seconds and half a gigabyte. */
export const EMPTY_DATABASE = fileURLToPath(new URL('empty-database.zst', import.meta.url));
const PACKER = fileURLToPath(new URL('pack-empty-database.js', import.meta.url));

/** A folder has no bytes, and comes before what it holds. */
export type Entry = { path: string; bytes?: Buffer };

/** Unpacked beside its place and then moved, so that a crash during the first start leaves no half of a database. */
export function createDatabase(folder: string): void {
  // The compiler alone does not pack it.
  if (!existsSync(EMPTY_DATABASE)) execFileSync(process.execPath, [PACKER]);
  const unfinished = `${folder}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  const entries = deserialize(zstdDecompressSync(readFileSync(EMPTY_DATABASE))) as Entry[];
  for (const { path, bytes } of entries) {
    if (bytes) writeFileSync(join(unfinished, path), bytes, { mode: 0o600 });
    else mkdirSync(join(unfinished, path), { mode: 0o700 });
  }
  for (const { path } of entries) syncPath(join(unfinished, path));
  renameSync(unfinished, folder);
  syncPath(dirname(folder));
}
