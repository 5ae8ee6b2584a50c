// The files in release-1.0/ were written by that release. Never write them again: every later one must open them.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { apiAt, bodyOf } from '../support/api.js';
import { scratchFolder, startService } from '../support/service.js';
import { einmal } from './command.js';

const fileOf = (name) => join(import.meta.dirname, 'release-1.0', name);
const { apiKey, head, files, exchanges } = JSON.parse(readFileSync(fileOf('answers.json'), 'utf8'));

test('the books of release 1.0 restore, verify, replay their keys, and go on', async () => {
  const dataDir = join(scratchFolder(), 'data');
  const restore = await einmal(['restore', '--latest', fileOf('backup.gz')], { DATA_DIR: dataDir });
  expect(restore).toMatchObject({ code: 0, stderr: expect.not.stringContaining('SECRETS_KEY') });
  const service = await startService({ dataDir, env: { BACKUP_DIR: 'off' } });
  onTestFinished(() => service.stop());
  const api = apiAt(service.url, apiKey);

  expect(bodyOf(await api.get('/v1/ledger/verify'))).toMatchObject({ ok: true, documents: 5, payments: 4, head });
  for (const { path, request, id } of exchanges) {
    expect(bodyOf(await api.post(path, request))).toMatchObject({ id, idempotent: true, idempotencyMismatch: false });
  }
  for (const [path, sha256] of Object.entries(files)) expect(hash('sha256', (await api.get(path)).bytes)).toBe(sha256);
  const rest = bodyOf(
    await api.post('/v1/invoices/RE-2026-2/cancellation', { idempotencyKey: 'return-2', issueDate: '2026-05-20' }),
    201,
  );
  expect([rest.number, rest.totals.grossCents]).toEqual(['RK-2026-3', 5207]);
  expect((await api.issue()).number).toBe('RE-2026-4');
});

test('a GoBD export of release 1.0 verifies', async () => {
  const { code, stdout } = await einmal(['verify', '--json', fileOf('gobd.zip')]);
  expect([code, JSON.parse(stdout).head]).toEqual([0, head]);
});
