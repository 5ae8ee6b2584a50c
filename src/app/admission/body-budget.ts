import type { FastifyReply } from 'fastify';
import { Problem } from '../../http/problem.js';
import { MIB } from '../../http/server.js';

const MAX_WAITING_BYTES = 128 * MIB;
/** Whoever has less than this waiting is never refused, so that no tenant can shut the others out. */
const SMALL_SHARE_BYTES = 2 * MIB;

/** The bytes of all bodies whose requests are not answered yet. Callers without a key count as one tenant. */
export class BodyBudget {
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
