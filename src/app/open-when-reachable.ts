import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import type { Config, Environment } from '../config/config.js';
import { log } from '../config/log.js';
import { Database } from '../database/database.js';
import { isOutage } from '../database/errors.js';
import { sendProblem } from '../http/problem.filter.js';
import { unavailable } from '../http/problem.js';
import { createServer } from '../http/server.js';

const RETRY_MS = 1000;

/** A database server may come up later than the service. Until it does, every request is answered with 503. */
export async function openWhenReachable(environment: Environment, signal?: AbortSignal): Promise<Database> {
  let standIn: FastifyInstance | undefined;
  try {
    for (;;) {
      try {
        return await Database.open(environment);
      } catch (error) {
        if (!environment.databaseUrl || !isOutage(error)) throw error;
        log.warn({ cause: String(error) }, 'Waiting for the database');
      }
      standIn ??= await answerUnavailable(environment as Config);
      await sleep(RETRY_MS, undefined, { signal });
    }
  } finally {
    standIn?.server.closeAllConnections();
    await standIn?.close();
  }
}

async function answerUnavailable(config: Config): Promise<FastifyInstance> {
  const server = createServer(config).getInstance<FastifyInstance>();
  server.addHook('onRequest', (_, reply) => sendProblem(reply, unavailable()));
  await server.listen({ host: config.host, port: config.port });
  return server;
}
