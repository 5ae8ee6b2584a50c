import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { newTenant } from '../support/shared-service.js';

const guide = readFileSync(new URL('../../docs/invoicing.md', import.meta.url), 'utf8');
const blocks = [...guide.matchAll(/```http\n(.+)\n([^`]*)```/g)].map(([, head, body]) => [
  head.split(' '),
  body.trim(),
]);

test('the requests in docs/invoicing.md get the answers that it shows', async () => {
  const api = await newTenant();
  expect(blocks.length).toBeGreaterThan(20);
  for (let at = 0; at < blocks.length; at += 2) {
    const [[[method, path], body], [[, status], shown]] = blocks.slice(at, at + 2);
    const answer = await api.send(method, path, body || undefined);
    expect(answer, `${method} ${path}: ${answer.text}`).toMatchObject({
      status: Number(status),
      body: JSON.parse(shown),
    });
  }
});
