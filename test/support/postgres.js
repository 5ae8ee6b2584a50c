import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { findProgram } from './programs.js';

const DEBIAN = '/usr/lib/postgresql';
const debianFolders = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((major) => join(DEBIAN, major, 'bin')) : [];
const initdb = findProgram('initdb', debianFolders.reverse());

/** The folder of PostgreSQL's programs, if a server is installed. */
export const postgresBin = initdb && dirname(realpathSync(initdb));

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await promisify(server.close.bind(server))();
  return port;
}

/** Runs one statement on a connection of its own, and returns its rows. */
export async function sql(url, text, values) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** PostgreSQL refuses to run as root. */
export function serverUser() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

/** Starts a throwaway cluster on loopback, with PostgreSQL's defaults (so with fsync) but for `settings`. */
export async function startPostgres({ settings = {}, folder = mkdtempSync(join(tmpdir(), 'einmal-pg-')) } = {}) {
  const user = serverUser();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const data = join(folder, 'data');
  const run = (program, ...args) => promisify(execFile)(join(postgresBin, program), args, { ...user, cwd: folder });
  const port = await freePort();
  const all = { port, listen_addresses: '127.0.0.1', unix_socket_directories: folder, ...settings };
  const options = Object.entries(all).map(([name, value]) => `-c ${name}=${value}`);
  const control = (...args) => run('pg_ctl', '-D', data, '-w', '-t', '300', ...args);
  const urlOf = (database) => `postgres://postgres@127.0.0.1:${port}/${database}`;
  let databases = 0;

  const cluster = {
    port,
    folder,
    url: urlOf('postgres'),
    start: () => control('-l', join(folder, 'log'), '-o', options.join(' '), 'start'),
    /** Ends the server without a checkpoint. `start` then recovers it from its log. */
    crash: () => control('-m', 'immediate', 'stop'),
    /** Stops the server cleanly, and keeps its folder. */
    halt: () => control('-m', 'fast', 'stop'),
    async createDatabase() {
      const name = `einmal_${Date.now()}_${++databases}`;
      await sql(cluster.url, `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    async stop() {
      if (existsSync(join(data, 'postmaster.pid'))) await cluster.crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  if (!existsSync(data))
    await run('initdb', '-D', data, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C', '-N');
  await cluster.start();
  return cluster;
}
