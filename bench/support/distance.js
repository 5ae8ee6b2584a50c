import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';

/** A loopback proxy that holds back whatever the database says. It has a thread of its own, so the load adds no delay. */
export async function atDistance(databaseUrl, delayMs) {
  const url = new URL(databaseUrl);
  const thread = new Worker(new URL(import.meta.url), { workerData: { port: Number(url.port), delayMs } });
  [url.port] = await once(thread, 'message');
  return { url: url.href, stop: () => thread.terminate() };
}

if (!isMainThread) {
  const { port, delayMs } = workerData;
  const server = createServer({ noDelay: true }, (service) => {
    const database = connect({ host: '127.0.0.1', port, noDelay: true }).on('error', () => service.destroy());
    service.on('error', () => database.destroy()).pipe(database);
    database.on('data', (answer) => setTimeout(() => service.write(answer), delayMs));
  });
  server.listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));
}
