import { existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import { zstdCompressSync } from 'node:zlib';
import { PGlite } from '@electric-sql/pglite';
import { temporaryFolder } from './data-folder.js';
import { EMPTY_DATABASE, type Entry } from './empty-database.js';

if (!existsSync(EMPTY_DATABASE)) {
  const folder = temporaryFolder();
  const pglite = await PGlite.create(folder);
  // PGlite serves one database, so nothing is ever made from these.
  for (const template of ['template0', 'template1']) {
    await pglite.exec(`ALTER DATABASE ${template} IS_TEMPLATE false`);
    await pglite.exec(`DROP DATABASE ${template}`);
  }
  await pglite.close();
  const entries = ['', ...readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()].map((path): Entry => {
    const file = join(folder, path);
    return { path, bytes: statSync(file).isFile() ? readFileSync(file) : undefined };
  });
  const unfinished = `${EMPTY_DATABASE}.${process.pid}`;
  writeFileSync(unfinished, zstdCompressSync(serialize(entries)));
  renameSync(unfinished, EMPTY_DATABASE);
}
