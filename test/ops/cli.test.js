import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readEnvironment } from '../../dist/src/config/config.js';
import { scratchFolder, startService } from '../support/service.js';
import { einmal, failure } from './command.js';

test('it describes itself', async () => {
  expect(await einmal(['--version'])).toMatchObject({ code: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/) });
  const help = /serve[^]+migrate[^]+verify[^]+backup[^]+restore[^]+Exit codes/;
  expect(await einmal(['--help'])).toMatchObject({ code: 0, stdout: expect.stringMatching(help) });
});

test.each([
  [['serf'], {}, /Did you mean serve/],
  [['backup'], {}, /missing required argument/],
  [['restore', 'absent'], {}, /no such file.*absent/],
  [['verify', 'absent'], {}, /no such file.*absent/],
  [['serve'], { DATABASE_URL: 'postgres://127.0.0.1/einmal', OPERATOR_KEY: '' }, /Set OPERATOR_KEY/],
])('%j with %j is a wrong call', async (args, env, message) => {
  expect(await einmal(args, env)).toMatchObject(failure(2, message));
});

test('verify refuses a file that is neither an export nor a backup', async () => {
  const file = join(scratchFolder(), 'notes.txt');
  writeFileSync(file, 'text');
  expect(await einmal(['verify', file])).toMatchObject(failure(1, /cannot be read as a GoBD export/));
});

test.each([
  ['PORT', '70000'],
  ['PORT', '30.5'],
  ['DATABASE_URL', 'mysql://user:hunter2@db/einmal'],
  ['DATABASE_URL', 'postgres://user:hunter2#1@db/einmal'],
  ['DATABASE_URL', 'postgres://user:hunter2/1@db/einmal'],
  ['DATABASE_URL', 'postgres://user:hunter2%@db/einmal'],
  ['SECRETS_KEY', 'hunter2'],
  ['TRUST_PROXY', 'true'],
])('%s=%s is refused by name, and no secret is repeated', (name, value) => {
  expect(() => readEnvironment({ [name]: value })).toThrow(new RegExp(`^${name}: must be (?!.*hunter2)`));
});

test('variables are read as people write them', () => {
  const DATABASE_URL = 'postgres://einmal@/einmal?host=/var/run/postgresql';
  expect(
    readEnvironment({ PORT: ' 8080 ', HOST: '', TRUST_PROXY: 'loopback, 10.0.0.0/8', DATABASE_URL }),
  ).toMatchObject({
    port: 8080,
    host: '127.0.0.1',
    trustProxy: 'loopback, 10.0.0.0/8',
    databaseUrl: DATABASE_URL,
  });
});

test('SIGTERM to `npm start` ends the service, and not only its shell', async () => {
  const service = await startService({ command: ['sh', '-c', 'exec npm start'] });
  expect(await service.stop()).toBe(0);
  expect(service.log()).toContain('Shutting down');
});
