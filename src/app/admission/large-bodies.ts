import type { FastifyReply } from 'fastify';
import pLimit, { type LimitFunction } from 'p-limit';
import { Problem } from '../../http/problem.js';

export const LARGE_BYTES = 64 * 1024;
/** More than the batches that fill a tenant's backlog, so that this is not the first limit they meet. */
const AT_ONCE = 12;
const PATIENCE_MS = 20_000;

/** Reads only a few large bodies of a tenant at a time. The others stay bytes, which take less memory than objects. */
export class LargeBodies {
  private readonly tenants = new Map<string, LimitFunction>();

  /** Settles when the body may be read. Its place is free again once the answer has gone, or the caller. */
  turnOf({ request, raw }: FastifyReply): Promise<void> {
    const { tenantId } = request.caller;
    let limit = this.tenants.get(tenantId);
    if (!limit) this.tenants.set(tenantId, (limit = pLimit(AT_ONCE)));
    const deadline = Date.now() + PATIENCE_MS;
    return new Promise((start, refuse) => {
      void limit(async () => {
        if (Date.now() > deadline) {
          return refuse(
            new Problem(503, 'TENANT_OVERLOADED', 'Too many large requests are waiting. Try again shortly.'),
          );
        }
        start();
        if (!raw.closed) await new Promise((free) => raw.once('close', free));
      });
    });
  }
}
