import { bodyOf, eventually, line, RECIPIENT, sale } from '../support/api.js';
import { addPerson } from '../support/people.js';

const STATEMENT = `:20:STARTUMS
:25:DE02120300000000202051
:28C:1/1
:60F:C260519EUR0,00
:61:2605200520CR59,50NTRFNONREF
:86:166?00GUTSCHRIFT?20SVWZ+Rechnung RE-2026-3?32Erika Muster
:61:2605200520CR12,34NTRFNONREF
:86:166?00GUTSCHRIFT?20SVWZ+Danke?32Max Muster
:62F:C260520EUR71,84
-`.replaceAll('\n', '\r\n');

/**
 * What came after the first release: lost numbers, a person, a down payment, the bank, a reminder, a schedule and a
 * direct debit. Gives the paths of the answers and files that must stay as they are. The tenant must be held.
 */
export async function useAdditions({ api, keyed }) {
  const lost = { lastNumbers: ['RE-2026-2'], lostKeys: ['order-lost'] };
  bodyOf(await api.post(`/v1/tenants/${api.tenantId}/resume`, lost));
  await addPerson(api, 'accountant', { email: 'steuer@example.org' });
  bodyOf(await api.patch('/v1/settings', { seller: { creditorId: 'DE98ZZZ09999999999' } }));
  const issue = (idempotencyKey, fields) => keyed('/v1/invoices', sale({ idempotencyKey, ...fields }));

  await issue('paid-by-bank', { dueDate: '2026-05-30' });
  bodyOf(await api.post('/v1/bank-statements', STATEMENT, { 'content-type': 'text/plain' }));

  const payments = [{ amountCents: 5950, method: 'transfer', paidOn: '2026-05-03' }];
  const downPayment = await issue('down', { type: 'downPayment', issueDate: '2026-05-03', payments });
  const whole = [line({ quantity: 3, vatCategory: undefined, vatRatePercent: undefined, vatClass: 'standard' })];
  const attachments = [{ fileName: 'stunden.csv', mediaType: 'text/csv', content: btoa('Tag;Stunden\n1;8\n') }];
  const fields = { issueDate: '2026-06-01', dueDate: '2026-06-15', lines: whole, attachments };
  const final = await issue('final', { ...fields, deducts: [downPayment] });
  const reminder = await keyed(`/v1/invoices/${final}/reminders`, { idempotencyKey: 'first', issueDate: '2026-07-01' });

  const directDebit = { mandateId: 'M-1', signedOn: '2026-01-10', iban: 'DE89370400440532013000' };
  await issue('debit', { issueDate: '2026-06-02', directDebit });
  const collectOn = Temporal.Now.plainDateISO().add({ days: 7 }).toString();
  const run = await keyed('/v1/direct-debit-runs', { idempotencyKey: 'run-1', collectOn });

  const invoice = { recipient: { ...RECIPIENT, name: 'Abo Muster' }, lines: [line()] };
  bodyOf(
    await api.put('/v1/schedules/hosting', { every: 'month', startsOn: '2026-01-01', endsOn: '2026-02-28', invoice }),
  );
  await eventually(async () => !bodyOf(await api.get('/v1/schedules/hosting')).nextOn);

  const lists = ['users', 'audit-log', 'bank-transactions', 'schedules', `invoices/${final}/reminders`];
  return {
    reads: [...lists, `direct-debit-runs/${run}`, 'reports/completeness'],
    files: [`invoices/${final}/pdf`, `reminders/${reminder}/pdf`, `direct-debit-runs/${run}/xml`],
  };
}
