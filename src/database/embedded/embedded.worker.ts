import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';
import { openDurably } from './durable-pglite.js';
import type { EmbeddedPaths } from './embedded-server.js';

const { databaseFolder, socketFolder } = workerData as EmbeddedPaths;
const pglite = await openDurably(databaseFolder);
const server = new PGLiteSocketServer({ db: pglite, path: join(socketFolder, '.s.PGSQL.5432') });
await server.start();
parentPort?.postMessage('listening');

parentPort?.once('message', async () => {
  await server.stop();
  await pglite.close();
  parentPort?.postMessage('stopped');
});
