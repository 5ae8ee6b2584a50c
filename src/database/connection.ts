import { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { log } from '../config/log.js';
import type { EmbeddedServer } from './embedded/embedded-server.js';
import { isBehindPooler, PoolerClient } from './pooler.js';
import { STARTUP_OPTIONS, STATEMENT_TIMEOUT_MS } from './session-settings.js';

export const APPLICATION_NAME = 'einmal';
const POOL_SIZE = 20;
/** PgBouncer lends 20 by default. In session mode, two instances must fit into those. */
const POOL_SIZE_AT_POOLER = 10;
const CONNECT_TIMEOUT_MS = 10_000;

// Days stay text, so that no time zone can shift them. Every bigint and numeric that we store fits a JSON number.
pg.types.setTypeParser(pg.types.builtins.DATE, (day) => day);
pg.types.setTypeParser(pg.types.builtins.INT8, Number);
pg.types.setTypeParser(pg.types.builtins.NUMERIC, Number);

export type Address = { url: string; isPooler: boolean } | EmbeddedServer;

export async function serverAt(url: string): Promise<Address> {
  const timeouts = { connectionTimeoutMillis: CONNECT_TIMEOUT_MS, query_timeout: CONNECT_TIMEOUT_MS };
  return { url, isPooler: await isBehindPooler({ connectionString: url, ...timeouts }) };
}

/** `onSilence` hears of a connection that has been silent for longer than any statement may take. */
export function dataSourceAt(address: Address, onSilence: (socket: Duplex) => void): DataSource {
  const stream = () => {
    const socket = 'url' in address ? new Socket() : address.newSocket();
    socket.setTimeout(STATEMENT_TIMEOUT_MS + 5_000);
    return (socket as Duplex).on('timeout', () => onSilence(socket));
  };
  const { extra, ...options } = 'url' in address ? serverOptions(address.url, address.isPooler) : embeddedOptions();
  return new DataSource({
    type: 'postgres',
    applicationName: APPLICATION_NAME,
    installExtensions: false,
    entities: [fileURLToPath(new URL('../**/*.entity.js', import.meta.url))],
    migrations: [fileURLToPath(new URL('../../migrations/[0-9]*.js', import.meta.url))],
    poolErrorHandler: (error: unknown) => log.warn({ err: error }, 'An idle database connection broke'),
    ...options,
    // In a pipeline, statements that are sent without waiting for each other share a round trip.
    extra: { ...extra, stream, pipeline: true },
  });
}

function embeddedOptions() {
  // Whatever is left out here, `pg` takes from PGPORT and its like.
  const extra = { idleTimeoutMillis: 0, ssl: false };
  return { username: 'postgres', database: 'postgres', poolSize: 1, extra };
}

function serverOptions(url: string, isPooler: boolean) {
  const common = { connectTimeoutMS: CONNECT_TIMEOUT_MS };
  const keepAlive = { keepAlive: true, keepAliveInitialDelayMillis: 30_000 };
  if (isPooler) return { ...common, url, poolSize: POOL_SIZE_AT_POOLER, extra: { ...keepAlive, Client: PoolerClient } };
  // `pg` would let the URL's own options replace ours.
  const [server, query] = url.split(/\?(.*)/);
  const parameters = new URLSearchParams(query);
  const options = [...parameters.getAll('options'), ...STARTUP_OPTIONS].join(' ');
  parameters.delete('options');
  return { ...common, url: `${server}?${parameters}`, poolSize: POOL_SIZE, extra: { ...keepAlive, options } };
}
