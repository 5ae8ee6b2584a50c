import { afterAll, beforeAll, expect, test } from 'vitest';
import { apiAt, bodyOf, createTenant, eventually, line, sale } from '../support/api.js';
import { OPERATOR_KEY, startService } from '../support/service.js';
import { batchOf } from './load.js';

let service, api;
beforeAll(async () => {
  service = await startService({ env: { PAUSE_OPERATIONS: 'true' } });
  api = await createTenant(service.url);
});
afterAll(() => service.stop());

async function scrape() {
  const { text } = await apiAt(service.url, OPERATOR_KEY).get('/metrics');
  return Object.fromEntries(
    [...text.matchAll(/^einmal_(.+) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]),
  );
}

test('only the operator reads metrics', async () => {
  expect((await apiAt(service.url).get('/metrics')).status).toBe(401);
  expect((await api.get('/metrics')).status).toBe(403);
});

test('they count what was issued, replayed, mismatched and refused', async () => {
  const request = sale();
  const { id } = await api.issue(request);
  for (const body of [request, request, { ...request, lines: [line({ quantity: 2 })] }, sale({ lines: [] })]) {
    await api.post('/v1/invoices', body);
  }
  bodyOf(await api.post('/v1/invoices/batch', batchOf(10)));
  bodyOf(await api.post(`/v1/invoices/${id}/cancellation`, { idempotencyKey: 'undo' }), 201);
  const metrics = await scrape();
  expect(metrics).toMatchObject({
    invoices_issued_total: 11,
    corrections_issued_total: 1,
    requests_replayed_total: 2,
    requests_mismatched_total: 1,
    requests_refused_total: 1,
    group_size_sum: 16,
    lock_wait_seconds_count: metrics.group_size_count,
    'http_request_seconds_count{method="POST",route="/v1/invoices",status="200"}': 3,
    database_up: 1,
    queue_age_seconds: 0,
    sales_needing_attention: 0,
  });
});

test('with operations paused, the queue ages and draws no number', async () => {
  const { operationId } = bodyOf(await api.post('/v1/invoices', sale(), { prefer: 'respond-async' }), 202);
  await eventually(async () => (await scrape()).queue_age_seconds > 1);
  expect(bodyOf(await api.get(`/v1/operations/${operationId}`)).status).toBe('queued');
  expect(Object.entries(await scrape())).toContainEqual([expect.stringMatching(/^operations_waiting/), 1]);
});
