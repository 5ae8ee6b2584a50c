// The largest documents that the limits allow, each with 10 MiB of attachments: the service's memory while it takes one
// in and draws all its files.
import { randomBytes, randomInt } from 'node:crypto';
import { bodyOf, createTenant, line, RECIPIENT } from '../test/support/api.js';
import { startPostgres } from '../test/support/postgres.js';
import { startService } from '../test/support/service.js';
import { figure, heading, memoryOf, ms, timed, whole } from './support/report.js';

const random = (first, count, length) =>
  String.fromCodePoint(...Array.from({ length }, () => first + randomInt(count)));
const DESCRIPTIONS = {
  'Latin, 30,000 rows': () => Array(29).fill('x'.repeat(34)).join('\n'),
  'Chinese, 20,000 different characters': () => random(0x4e00, 20_000, 103),
  'Arabic, without a space': () => random(0x628, 18, 103),
};

heading('1,000 lines with the most text, and 10 MiB of attachments');
const cluster = await startPostgres();
try {
  for (const [name, describe] of Object.entries(DESCRIPTIONS)) {
    const service = await startService({ databaseUrl: await cluster.createDatabase() });
    const api = await createTenant(service.url);
    const { id } = await api.issue({
      recipient: { ...RECIPIENT, email: 'einkauf@example.com' },
      buyerReference: '04011000-12345-03',
      lines: Array.from({ length: 1000 }, () => line({ description: describe() })),
      attachments: [
        { fileName: 'scan.png', mediaType: 'image/png', content: randomBytes(10 << 20).toString('base64') },
      ],
    });
    const routes = ['pdf', 'xml', 'xml?format=xrechnung-cii', 'xml?format=xrechnung-ubl'];
    const download = async (route) => bodyOf(await api.get(`/v1/invoices/${id}/${route}`));
    const { time } = await timed(() => Promise.all(routes.map(download)));
    const { peak } = memoryOf(service.pid);
    figure(name, `${whole(peak)} MB, ${ms(time)} for all four files`, 'under 512 MB', peak < 512);
    await service.stop();
  }
} finally {
  await cluster.stop();
}
