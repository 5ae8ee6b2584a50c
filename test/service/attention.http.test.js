import { expect, test } from 'vitest';
import { bodyOf, RECIPIENT } from '../support/api.js';
import { newTenant } from '../support/shared-service.js';

test('entries are listed newest first, counted by kind, and dismissed only by their tenant', async () => {
  const [api, stranger] = await Promise.all([newTenant(), newTenant()]);
  expect(bodyOf(await api.get('/v1/attention'))).toEqual({ data: [], nextCursor: null, counts: {} });
  for (const name of ['A', 'A', 'B', 'B', 'C', 'C']) await api.issue({ recipient: { ...RECIPIENT, name } });

  const first = bodyOf(await api.get('/v1/attention?limit=2'));
  const second = bodyOf(await api.get(`/v1/attention?limit=2&kind=possibleDuplicate&cursor=${first.nextCursor}`));
  expect([...first.data, ...second.data].map(({ subject }) => subject.number)).toEqual([
    'RE-2026-6',
    'RE-2026-4',
    'RE-2026-2',
  ]);
  expect([first.counts, second.nextCursor]).toEqual([{ possibleDuplicate: 3 }, null]);
  expect(await api.all('/v1/attention?kind=other')).toEqual([]);
  expect(await stranger.all('/v1/attention')).toEqual([]);

  const dismiss = (caller) => caller.post(`/v1/attention/${first.data[1].id}/dismiss`);
  bodyOf(await dismiss(stranger), 404);
  for (let time = 0; time < 2; time++) expect(bodyOf(await dismiss(api))).toEqual(first.data[1]);
  expect(bodyOf(await api.get('/v1/attention'))).toMatchObject({
    data: [first.data[0], second.data[0]],
    counts: { possibleDuplicate: 2 },
  });
});
