// Runs the benchmarks one after the other: all of them, or those named after `npm run bench --`.
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { postgresBin } from '../test/support/postgres.js';
import { scratchFolder } from '../test/support/service.js';

// `issuing` adds to the stored million, so those that count on its size come first.
const ALL = [
  'lists',
  'console',
  'accounting',
  'bank',
  'issuing',
  'vat',
  'workloads',
  'storm',
  'overload',
  'documents',
  'documents-service',
  'documents-largest',
  'stripe',
  'shops',
  'routes',
  'soak',
];

const names = process.argv.length > 2 ? process.argv.slice(2) : ALL;
if (names.some((name) => !ALL.includes(name)) || !postgresBin) {
  console.error(`The benchmarks need PostgreSQL's server programs. Choose from: ${ALL.join(', ')}.`);
  process.exit(2);
}

const env = { ...process.env, BENCH_DIR: process.env.BENCH_DIR ?? scratchFolder() };
console.log(`Node ${process.version}, ${cpus().length} cores, ${process.arch}`);
for (const name of names) {
  const script = fileURLToPath(new URL(`${name}.js`, import.meta.url));
  if (spawnSync(process.execPath, [script], { env, stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
