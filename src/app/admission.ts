import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Problem } from '../http/problem.js';
import { MIB } from '../http/server.js';
import type { Authenticator } from '../tenants/authenticator.js';

const MAX_WAITING_BYTES = 128 * MIB;

/** Decides before a body is read whether its request is let in: by its key, and by the memory that is left. */
export function guardAdmission(server: FastifyInstance, authenticator: Authenticator): void {
  let waitingBytes = 0;

  function reserve({ headers, routeOptions }: FastifyRequest, reply: FastifyReply): void {
    const bytes = headers['transfer-encoding'] ? routeOptions.bodyLimit : Number(headers['content-length'] ?? 0);
    if (bytes === 0 || bytes > routeOptions.bodyLimit || reply.raw.closed) return;
    if (waitingBytes + bytes > MAX_WAITING_BYTES) {
      throw new Problem(503, 'TENANT_OVERLOADED', 'Over 128 MiB of requests are waiting. Try again shortly.');
    }
    waitingBytes += bytes;
    reply.raw.once('close', () => (waitingBytes -= bytes));
  }

  server.addHook('onRequest', async (request, reply) => {
    const access = request.routeOptions.config.endpoint?.access ?? 'public';
    if (access !== 'public') await authenticator.admit(request, access);
    reserve(request, reply);
  });
}
