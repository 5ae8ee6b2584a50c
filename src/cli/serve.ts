import { once } from 'node:events';
import { keepHeapSmall } from '../app/heap.js';
import { startService } from '../app/service.js';
import { readEnvironment } from '../config/config.js';
import { log } from '../config/log.js';

export async function serve(): Promise<void> {
  const environment = readEnvironment();
  keepHeapSmall(environment.databaseUrl ? 'server' : 'embedded');
  const shutdown = new AbortController();
  const { signal } = shutdown;
  // Kept for good: npm passes a signal on, so the same one can arrive twice.
  process.on('SIGTERM', () => shutdown.abort()).on('SIGINT', () => shutdown.abort());
  const service = await startService(environment, signal).catch((error: unknown) => {
    if ((error as Error).name !== 'AbortError') throw error;
  });
  if (!service) return;
  const greeting = [JSON.stringify({ level: 'info', time: new Date(), url: service.url, msg: 'Listening' })];
  if (service.setupUrl)
    greeting.push(`To create your seller and write a first invoice, open:\n\n${service.setupUrl}\n`);
  if (service.demoCommand)
    greeting.push(`To try the API, issue an invoice, then send it again:\n\n${service.demoCommand}\n`);
  console.log(greeting.join('\n\n'));
  if (!signal.aborted) await once(signal, 'abort');
  log.info('Shutting down');
  await service.stop();
}
