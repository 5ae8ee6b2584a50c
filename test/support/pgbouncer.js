import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from './api.js';
import { freePort, serverUser } from './postgres.js';
import { findProgram } from './programs.js';
import { scratchFolder } from './service.js';

export const pgbouncer = findProgram('pgbouncer', ['/usr/sbin']);

/** Starts PgBouncer before a test's own cluster, with its defaults but for the mode and what it needs to connect. */
export async function startPgBouncer(cluster, mode) {
  const [folder, port] = [scratchFolder(), await freePort()];
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'users'), '"postgres" ""\n');
  const settings = {
    listen_addr: '127.0.0.1',
    listen_port: port,
    unix_socket_dir: '',
    auth_type: 'trust',
    auth_file: 'users',
    pool_mode: mode,
  };
  const lines = Object.entries(settings).map(([name, value]) => `${name} = ${value}`);
  writeFileSync(
    join(folder, 'ini'),
    ['[databases]', `* = host=127.0.0.1 port=${cluster.port}`, '[pgbouncer]', ...lines].join('\n'),
  );
  const child = spawn(pgbouncer, ['ini'], { ...serverUser(), cwd: folder, stdio: ['ignore', 'ignore', 'pipe'] });
  let output = '';
  child.stderr.on('data', (text) => (output += text));
  await eventually(() => output.includes('process up'));
  return {
    /** The same database, through the pooler. */
    urlOf: (databaseUrl) => databaseUrl.replace(`:${cluster.port}/`, `:${port}/`),
    stop: () => child.kill('SIGKILL') && once(child, 'exit'),
  };
}
