import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { openDurably } from './durable-pglite.js';

// In a worker, `process.exit` ends only the thread.
const pglite = await openDurably(workerData as string, (crash) => {
  parentPort?.postMessage({ crash: crash || 'It crashed.' });
  process.exit(1);
});

let client: MessagePort | undefined;
let lastStep: Promise<unknown> = Promise.resolve();
const inTurn = (step: () => Promise<unknown>) => void (lastStep = lastStep.then(step));

async function run(messages: Uint8Array[]): Promise<Uint8Array<ArrayBuffer>> {
  const parts: Uint8Array[] = [];
  for (const message of messages) {
    await pglite.execProtocolRawStream(message, { syncToFs: false, onRawData: (bytes) => parts.push(bytes.slice()) });
  }
  const answer = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((offset, part) => (answer.set(part, offset), offset + part.length), 0);
  return answer;
}

/** There is one session. A new client takes it over, without what its predecessor has left unfinished. */
async function accept(port: MessagePort): Promise<void> {
  if (client) {
    client.close();
    if (pglite.isInTransaction()) await pglite.exec('ROLLBACK');
  }
  client = port.on('message', (messages: Uint8Array[]) =>
    inTurn(async () => {
      if (port !== client) return;
      const answer = await run(messages);
      if (answer.length > 0) port.postMessage(answer, [answer.buffer]);
    }),
  );
}

async function stop(): Promise<void> {
  await pglite.close();
  process.exit(0);
}

parentPort?.on('message', (order: MessagePort | 'stop') => inTurn(() => (order === 'stop' ? stop() : accept(order))));
parentPort?.postMessage({ listening: true });
