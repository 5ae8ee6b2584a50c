import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { Config, Environment } from '../config/config.js';
import { keysFileOf, withKeys } from '../config/keys-file.js';
import { log } from '../config/log.js';
import type { Database } from '../database/database.js';
import { planAllDtos } from '../http/input/field.js';
import { ProblemFilter } from '../http/problem.filter.js';
import { PublicUrl } from '../http/public-url.js';
import { createServer } from '../http/server.js';
import { Backlog } from '../books/keyed/backlog.js';
import { Authenticator } from '../tenants/authenticator.js';
import { Setup } from '../users/setup.js';
import { guardAdmission } from './admission/admission.js';
import { AppModule } from './app.module.js';
import { offerDemoTenant, demoCommand } from './demo-tenant.js';
import { openWhenReachable } from './open-when-reachable.js';
import { serveOpenApi } from './open-api.js';

export interface Service {
  url: string;
  /** With the embedded database: a command that issues an invoice. */
  demoCommand?: string;
  /** While there is no seller: the link that creates one. */
  setupUrl?: string;
  /** Stops listening, and finishes what it has accepted. */
  stop(): Promise<void>;
}

/** A download or an upload that takes longer than this is cut off at shutdown. */
const SHUTDOWN_GRACE_MS = 30_000;
const LISTEN_BACKLOG = 4096;

/** Migrates, then listens. `signal` ends the wait for a database that cannot be reached. */
export async function startService(environment: Environment, signal?: AbortSignal): Promise<Service> {
  log.level = environment.logLevel;
  // A server's keys are checked before it is asked for anything; the embedded one's need its folder's lock.
  if (environment.databaseUrl) withKeys(environment);
  const database = await openWhenReachable(environment, signal);
  let app: NestFastifyApplication | undefined;
  const stop = async () => {
    if (app) await close(app);
    await database.close();
  };
  try {
    const { config, demoApiKey } = withKeys(environment);
    app = await createApp(config, database);
    const hasDemo = demoApiKey !== undefined && (await offerDemoTenant(app, demoApiKey));
    await app.listen({ host: config.host, port: config.port, backlog: LISTEN_BACKLOG });
    const url = await app.getUrl();
    app.get(PublicUrl).listening = url;
    const setupUrl = await app.get(Setup).firstLink();
    return { url, setupUrl, demoCommand: hasDemo ? demoCommand(url, keysFileOf(config)) : undefined, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function createApp(config: Config, database: Database): Promise<NestFastifyApplication> {
  planAllDtos();
  const server = createServer(config);
  const options = { logger: false as const, bodyParser: false, abortOnError: false };
  const app = await NestFactory.create<NestFastifyApplication>(AppModule.on(config, database), server, options);
  app.useGlobalFilters(new ProblemFilter());
  guardAdmission(server.getInstance(), app.get(Authenticator), app.get(Backlog));
  serveOpenApi(app);
  return app;
}

async function close(app: NestFastifyApplication): Promise<void> {
  const server = app.getHttpServer();
  // A kept-alive connection that was busy when closing began would otherwise stay open after its answer.
  const sweep = setInterval(() => server.closeIdleConnections(), 100);
  const cutOff = setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE_MS);
  await app.close();
  clearInterval(sweep);
  clearTimeout(cutOff);
}
