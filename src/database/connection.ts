import { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { log } from '../config/log.js';

export const APPLICATION_NAME = 'einmal';
const POOL_SIZE = 20;
const STATEMENT_TIMEOUT_MS = 60_000;

// Days stay text, so that no time zone can shift them. Every bigint and numeric that we store fits a JSON number.
pg.types.setTypeParser(pg.types.builtins.DATE, (day) => day);
pg.types.setTypeParser(pg.types.builtins.INT8, Number);
pg.types.setTypeParser(pg.types.builtins.NUMERIC, Number);

/** What the code relies on, whatever the server's own defaults are. */
const SESSION_SETTINGS = {
  default_transaction_isolation: 'read\\ committed',
  synchronous_commit: 'on',
  DateStyle: 'ISO',
  TimeZone: 'UTC',
  jit: 'off',
  lock_timeout: '8s',
  idle_in_transaction_session_timeout: '8s',
  statement_timeout: STATEMENT_TIMEOUT_MS,
};

export type Address = { url: string } | { socketFolder: string };

/** `onSilence` hears of a connection that has been silent for longer than any statement may take. */
export function dataSourceAt(address: Address, onSilence: (socket: Socket) => void): DataSource {
  const stream = () => {
    const socket = new Socket();
    return socket.setTimeout(STATEMENT_TIMEOUT_MS + 5_000).on('timeout', () => onSilence(socket));
  };
  const { extra, ...options } = 'url' in address ? serverOptions(address.url) : embeddedOptions(address.socketFolder);
  return new DataSource({
    type: 'postgres',
    applicationName: APPLICATION_NAME,
    installExtensions: false,
    entities: [fileURLToPath(new URL('../**/*.entity.js', import.meta.url))],
    migrations: [fileURLToPath(new URL('../../migrations/[0-9]*.js', import.meta.url))],
    poolErrorHandler: (error: unknown) => log.warn({ err: error }, 'An idle database connection broke'),
    ...options,
    extra: { ...extra, stream },
  });
}

function embeddedOptions(socketFolder: string) {
  // Whatever is left out here, `pg` takes from PGPORT and its like.
  const extra = { idleTimeoutMillis: 0, ssl: false };
  return { host: socketFolder, port: 5432, username: 'postgres', database: 'postgres', poolSize: 1, extra };
}

function serverOptions(url: string) {
  // `pg` would let the URL's own options replace ours.
  const [server, query] = url.split(/\?(.*)/);
  const parameters = new URLSearchParams(query);
  const settings = Object.entries(SESSION_SETTINGS).map(([name, value]) => `-c ${name}=${value}`);
  const options = [...parameters.getAll('options'), ...settings].join(' ');
  parameters.delete('options');
  return {
    url: `${server}?${parameters}`,
    poolSize: POOL_SIZE,
    connectTimeoutMS: 10_000,
    extra: { options, keepAlive: true, keepAliveInitialDelayMillis: 30_000 },
  };
}
