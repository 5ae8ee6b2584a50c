import { csv, transfer } from '../../payments/files.js';
import { CREDITOR, inDays, keyed, MANDATE, transactionsOf, upload } from '../../payments/shop.js';
import { bodyOf, line, RECIPIENT } from '../../support/api.js';
import { byId, ISSUE, READ, withBody } from '../roles.js';

const SCHEDULE = {
  every: 'month',
  startsOn: '2026-05-01',
  endsOn: '2026-05-31',
  invoice: { recipient: RECIPIENT, lines: [line()] },
};
const named = (name, body) => () => ({ path: { name }, body });
const COLLECT_ON = inDays(10);

export const ROUTES = {
  'POST /v1/bank-statements': [ISSUE, withBody(csv(transfer(-1250, 'Porto', { name: 'Post' })))],
  'POST /v1/bank-transactions/{id}/match': [
    ISSUE,
    ({ toMatch, overdue }) => ({
      path: { id: toMatch },
      body: { idempotencyKey: 'match-1', allocations: [{ invoiceId: overdue, amountCents: 1000 }] },
    }),
  ],
  'POST /v1/bank-transactions/{id}/ignore': [ISSUE, byId('toIgnore', { idempotencyKey: 'ignore-1' })],
  'POST /v1/bank-transactions/{id}/unmatch': [ISSUE, byId('toUnmatch', { idempotencyKey: 'unmatch-1' })],
  'GET /v1/bank-transactions': [READ],
  'GET /v1/bank-transactions/{id}': [READ, byId('toMatch')],
  'GET /v1/reminders/due': [READ],
  'POST /v1/invoices/{id}/reminders': [
    ISSUE,
    byId('overdue', { idempotencyKey: 'reminder-2', issueDate: '2026-06-15' }),
  ],
  'GET /v1/invoices/{id}/reminders': [READ, byId('overdue')],
  'GET /v1/reminders/{id}/pdf': [READ, byId('reminder')],
  'POST /v1/reminders/{id}/send': [ISSUE, byId('reminder', { idempotencyKey: 'copy-2', to: 'erika@example.com' })],
  'PUT /v1/invoices/{id}/reminders/pause': [ISSUE, byId('overdue', { until: '2026-06-30' })],
  'DELETE /v1/invoices/{id}/reminders/pause': [ISSUE, byId('overdue')],
  'PUT /v1/schedules/{name}': [ISSUE, named('hosting', SCHEDULE)],
  'GET /v1/schedules': [READ],
  'GET /v1/schedules/{name}': [READ, named('miete')],
  'POST /v1/schedules/{name}/periods/{from}': [ISSUE, () => ({ path: { name: 'miete', from: '2026-05-01' } })],
  'DELETE /v1/schedules/{name}': [ISSUE, named('wartung')],
  'GET /v1/direct-debit-runs/collectable': [READ, () => ({ query: { collectOn: COLLECT_ON } })],
  'POST /v1/direct-debit-runs': [ISSUE, withBody({ idempotencyKey: 'run-3', collectOn: COLLECT_ON })],
  'GET /v1/direct-debit-runs': [READ],
  'GET /v1/direct-debit-runs/{id}': [READ, byId('run')],
  'GET /v1/direct-debit-runs/{id}/xml': [READ, byId('run')],
  'DELETE /v1/direct-debit-runs/{id}': [ISSUE, byId('runToCancel')],
};

export async function furnish({ api }) {
  const issue = (unitPriceCents, fields) => api.issue({ lines: [line({ unitPriceCents })], ...fields });
  const collect = async () => bodyOf(await keyed(api, 'direct-debit-runs', { collectOn: COLLECT_ON }), 201).id;
  bodyOf(await api.patch('/v1/settings', { seller: CREDITOR }));
  const [overdue, paid] = [await issue(6100, { dueDate: '2026-05-16' }), await issue(6200)];
  const reminder = bodyOf(await keyed(api, `invoices/${overdue.id}/reminders`, { issueDate: '2026-05-25' }), 201).id;
  await upload(api, csv(transfer(1000, 'Anzahlung'), transfer(300, 'Zinsen'), transfer(7378, paid.number)));
  const [toMatch, toIgnore, toUnmatch] = (await transactionsOf(api)).map(({ id }) => id);
  for (const name of ['miete', 'wartung']) bodyOf(await api.put(`/v1/schedules/${name}`, SCHEDULE));
  await issue(6300, { directDebit: MANDATE });
  const run = await collect();
  await issue(6400, { directDebit: MANDATE });
  const runToCancel = await collect();
  await issue(6500, { directDebit: MANDATE });
  return { overdue: overdue.id, reminder, toMatch, toIgnore, toUnmatch, run, runToCancel };
}

/** Gives another tenant something to collect. */
export async function prepareStranger({ api }) {
  bodyOf(await api.patch('/v1/settings', { seller: CREDITOR }));
  await api.issue({ lines: [line({ unitPriceCents: 6600 })], directDebit: MANDATE });
}
