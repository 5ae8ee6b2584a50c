import type { Socket } from 'node:net';
import { Transform } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { ISSUERS } from '../../http/endpoint.js';
import type { Backlog } from '../../books/keyed/backlog.js';
import type { Authenticator } from '../../tenants/authenticator.js';
import { BodyBudget } from './body-budget.js';
import { LARGE_BYTES, LargeBodies } from './large-bodies.js';
import { Turns } from './turns.js';

/** What `Retry-After` asks of a caller that is refused here. */
const RETRY_AFTER_MS = 1000;
/** They share the event loop as one more tenant would. */
const REFUSALS = 'refusals';

/** Decides before a body is read whether its request is let in: by its key, its tenant's backlog, and the memory left. */
export function guardAdmission(server: FastifyInstance, authenticator: Authenticator, backlog: Backlog): void {
  const turns = new Turns();
  const budget = new BodyBudget();
  const largeBodies = new LargeBodies();
  const refused = new WeakMap<Socket, { tenantId?: string; until: number }>();

  server.addHook('onRequest', async (request, reply) => {
    const { config, bodyLimit } = request.routeOptions;
    const access = config.endpoint?.access ?? 'public';
    if (access !== 'public') await authenticator.admit(request, access);
    // A shared cache would keep what a cookie has opened.
    if (access !== 'public' && !request.headers.authorization) reply.header('cache-control', 'no-store');
    const tenantId = request.caller?.tenantId;
    // A caller that ignores Retry-After waits it out here. Refusing it again and again would crowd out the others.
    const last = refused.get(request.socket);
    if (last && last.tenantId === tenantId && last.until > Date.now()) await sleep(last.until - Date.now());

    const declared = Number(request.headers['content-length'] ?? 0);
    // A body over the limit is refused unread.
    const bytes = declared <= bodyLimit ? declared : 0;
    try {
      if (access === ISSUERS) backlog.checkRoom(tenantId, turns.waitingOf(tenantId));
      const refusal = bytes > 0 && budget.open(reply)(bytes);
      if (refusal) throw refusal;
    } catch (error) {
      refused.set(request.socket, { tenantId, until: Date.now() + RETRY_AFTER_MS });
      await turns.next(REFUSALS);
      throw error;
    }
    if (access === ISSUERS && bytes > LARGE_BYTES) await largeBodies.turnOf(reply);
    await turns.next(tenantId);
  });

  // A chunked body does not say how long it is, so it is counted as it comes.
  server.addHook('preParsing', ({ headers }, reply, payload, done) => {
    if (!headers['transfer-encoding']) return done();
    const take = budget.open(reply);
    const counted = new Transform({ transform: (chunk: Buffer, _, next) => next(take(chunk.length), chunk) });
    done(
      null,
      payload.on('error', (error) => counted.destroy(error)).pipe(counted.on('error', () => payload.resume())),
    );
  });
}
