import { startService } from '../app/service.js';
import { readEnvironment } from '../config/config.js';
import { log } from '../config/log.js';

export async function serve(): Promise<void> {
  // Kept for good: npm passes a signal on, so the same one can arrive twice.
  const signalled = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  const service = await startService(readEnvironment());
  console.log(JSON.stringify({ level: 'info', time: new Date(), url: service.url, msg: 'Listening' }));
  if (service.demoCommand) console.log(`\nIssue an invoice, then send it again:\n\n${service.demoCommand}\n`);
  await signalled;
  log.info('Shutting down');
  await service.stop();
}
