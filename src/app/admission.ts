import { Transform } from 'node:stream';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { Problem } from '../http/problem.js';
import { MIB } from '../http/server.js';
import { Turns } from '../http/turns.js';
import type { Authenticator } from '../tenants/authenticator.js';

const MAX_WAITING_BYTES = 128 * MIB;
/** Whoever has less than this waiting is never refused, so that no tenant can shut the others out. */
const SMALL_SHARE_BYTES = 2 * MIB;

/** Decides before a body is read whether its request is let in: by its key, and by the memory that is left. */
export function guardAdmission(server: FastifyInstance, authenticator: Authenticator): void {
  const turns = new Turns();
  const budget = new BodyBudget();

  server.addHook('onRequest', async (request, reply) => {
    const { config, bodyLimit } = request.routeOptions;
    const access = config.endpoint?.access ?? 'public';
    if (access !== 'public') await authenticator.admit(request, access);
    await turns.next(request.caller?.tenantId);
    const bytes = Number(request.headers['content-length'] ?? 0);
    const refusal = bytes > 0 && bytes <= bodyLimit ? budget.open(reply)(bytes) : undefined;
    if (refusal) throw refusal;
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

/** The bytes of all bodies whose requests are not answered yet. Callers without a key count as one tenant. */
class BodyBudget {
  private total = 0;
  private readonly byTenant = new Map<string | undefined, number>();

  /** Returns the way to take bytes for a request. They are given back when its answer has gone, or its caller. */
  open({ request, raw }: FastifyReply): (bytes: number) => Problem | undefined {
    const tenantId = request.caller?.tenantId;
    let taken = 0;
    raw.once('close', () => this.add(tenantId, -taken));
    return (bytes) => {
      if (this.total + bytes > MAX_WAITING_BYTES && (this.byTenant.get(tenantId) ?? 0) + bytes > SMALL_SHARE_BYTES) {
        return new Problem(503, 'TENANT_OVERLOADED', 'Over 128 MiB of requests are waiting. Try again shortly.');
      }
      if (raw.closed) return undefined;
      taken += bytes;
      this.add(tenantId, bytes);
      return undefined;
    };
  }

  private add(tenantId: string | undefined, bytes: number): void {
    this.total += bytes;
    this.byTenant.set(tenantId, (this.byTenant.get(tenantId) ?? 0) + bytes);
  }
}
