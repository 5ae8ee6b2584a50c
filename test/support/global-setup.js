import { once } from 'node:events';
import { createServer } from 'node:http';
import { startPostgres } from './postgres.js';
import { startService } from './service.js';

export default async function setUp(project) {
  const cluster = project.name === 'postgres' ? await startPostgres() : undefined;
  const databaseUrl = await cluster?.createDatabase();
  // Tests of Stripe bring a service and a fake of their own. This one only makes sure that no call leaves the machine.
  const noStripe = createServer((_, response) => response.writeHead(503).end()).listen(0, '127.0.0.1');
  await once(noStripe.unref(), 'listening');
  // Time zones far from Berlin's, one on either side of it, show any date that passes through the server's own.
  const env = {
    TZ: cluster ? 'Pacific/Kiritimati' : 'Pacific/Pago_Pago',
    STRIPE_API_URL: `http://127.0.0.1:${noStripe.address().port}`,
  };
  const service = await startService({ databaseUrl, env }).catch(async (error) => {
    await cluster?.stop();
    throw error;
  });
  project.provide('service', { url: service.url, logFile: service.logFile, databaseUrl });
  return async () => {
    await service.stop();
    await cluster?.stop();
  };
}
