// What the checks of VAT cost: each kind of sale against ordinary ones, in batches, on one service.
import { bodyOf, createTenant, line, RECIPIENT, sale } from '../test/support/api.js';
import { startPostgres } from '../test/support/postgres.js';
import { startService } from '../test/support/service.js';
import { figure, heading, median, times, timed, whole } from './support/report.js';

const ROUNDS = 15;
const BATCH = 1000;
const VIENNA = { ...RECIPIENT, postcode: '1010', city: 'Wien', country: 'AT' };
const lines = (fields) => [1, 2, 3].map((quantity) => line({ quantity, unitPriceCents: 10, ...fields }));
const classed = lines({ vatCategory: undefined, vatRatePercent: undefined, vatClass: 'standard', supply: 'goods' });
const payments = [{ amountCents: 10, method: 'card' }];

const KINDS = {
  ordinary: [{}, { lines: lines(), payments }],
  'by class': [{}, { lines: classed, payments }],
  'by class, OSS': [{ oss: true }, { lines: classed, payments, recipient: VIENNA }],
  'under the OSS threshold': [{}, { lines: classed, payments, recipient: VIENNA }],
  'a small business': [{ smallBusiness: true }, { lines: classed, payments }],
  'freed by a VAT ID': [{}, { lines: classed, payments, recipient: { ...VIENNA, vatId: 'ATU13585627' } }],
  'in dollars': [{}, { lines: lines(), payments, currency: 'USD', exchangeRate: 1.1 }],
  'all alike': [{}, { lines: lines(), payments }, 'Erika Muster'],
};

heading('VAT checks');
const cluster = await startPostgres();
const service = await startService({ databaseUrl: await cluster.createDatabase() });
try {
  const kinds = await Array.fromAsync(Object.entries(KINDS), async ([name, [seller, fields, buyer]]) => {
    return { name, fields, buyer, api: await createTenant(service.url, { seller }), times: [] };
  });
  for (let round = 0; round < ROUNDS; round++) {
    for (const kind of kinds) {
      const { fields, buyer, api } = kind;
      const recipientAt = (at) => ({ ...(fields.recipient ?? RECIPIENT), name: buyer ?? `Kunde ${round} ${at}` });
      const invoices = Array.from({ length: BATCH }, (_, at) => sale({ ...fields, recipient: recipientAt(at) }));
      const body = JSON.stringify({ invoices });
      const { result, time } = await timed(() => api.post('/v1/invoices/batch', body));
      const refused = bodyOf(result).results.find(({ status }) => status !== 201);
      if (refused) throw new Error(JSON.stringify(refused));
      kind.times.push(time);
    }
  }
  const medians = kinds.map((kind) => median(kind.times));
  for (const [at, { name }] of kinds.entries())
    figure(name, `${whole((1000 * BATCH) / medians[at])}/s, ${times(medians[0] / medians[at])}`);
} finally {
  await service.stop();
  await cluster.stop();
}
