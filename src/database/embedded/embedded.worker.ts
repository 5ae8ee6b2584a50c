import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';
import { openDurably } from './durable-pglite.js';
import type { EmbeddedPaths } from './embedded-server.js';

const { databaseFolder, socketFolder } = workerData as EmbeddedPaths;
// In a worker, `process.exit` ends only the thread.
const pglite = await openDurably(databaseFolder, (crash) => {
  parentPort?.postMessage({ crash: crash || 'It crashed.' });
  process.exit(1);
});
const path = join(socketFolder, '.s.PGSQL.5432');
rmSync(path, { force: true });
// The pool has one connection. Its successor may arrive before its end is noticed.
const server = new PGLiteSocketServer({ db: pglite, path, maxConnections: 2 });
await server.start();
parentPort?.postMessage({ listening: true });

parentPort?.once('message', async () => {
  await server.stop();
  await pglite.close();
  process.exit(0);
});
