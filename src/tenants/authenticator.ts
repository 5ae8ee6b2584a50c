import { hash, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Config } from '../config/config.js';
import { Database } from '../database/database.js';
import type { EndpointSpec } from '../http/endpoint.js';
import { Problem } from '../http/problem.js';
import { SessionCookie } from '../http/session-cookie.js';
import { HolderCache, type Holder } from './holder-cache.js';
import { HOLDERS_OF_KEYS, HOLDERS_OF_SESSIONS } from './holder-queries.js';
import { RateLimits } from './rate-limits.js';

type Access = Exclude<EndpointSpec['access'], 'public'>;

/** API keys, and the tokens of sessions and links, are long and random, so a fast hash is as safe as a slow one. */
export function hashOfKey(key: string): string {
  return hash('sha256', key);
}

@Injectable()
export class Authenticator {
  private readonly operatorHash: Buffer;
  private readonly keys: HolderCache;
  private readonly sessions: HolderCache;

  constructor(
    config: Config,
    database: Database,
    private readonly cookie: SessionCookie,
    private readonly limits: RateLimits,
  ) {
    this.operatorHash = Buffer.from(hashOfKey(config.operatorKey));
    this.keys = new HolderCache((hashes) => database.query(HOLDERS_OF_KEYS, [hashes]));
    this.sessions = new HolderCache((hashes) => database.query(HOLDERS_OF_SESSIONS, [hashes]));
  }

  /** Lets a request in and sets its `caller`, or throws. It runs before the body is read. */
  async admit(request: FastifyRequest, access: Access): Promise<void> {
    const key = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    const holder = await (key ? this.holderOfKey(request, key, access) : this.holderOfSession(request));
    if (holder === 'operator' && admitsOperator(request, access)) return;
    if (holder === 'operator' || access === 'operator' || !access.includes(holder.role)) {
      const wanted = access === 'operator' ? 'the operator key' : `the role ${access.join(' or ')}`;
      throw new Problem(403, 'FORBIDDEN', `This needs ${wanted}.`);
    }
    const { tenantId, userId, name, role, timeZone, requestsPerSecond } = holder;
    request.caller = { tenantId, userId, name, role, timeZone, correlationId: request.id };
    if (requestsPerSecond) await this.limits.countRequest(tenantId, requestsPerSecond);
  }

  /** Makes a change to a tenant's keys, people or sessions hold at once on this instance. */
  forget(tenantId: string): void {
    this.keys.forget(tenantId);
    this.sessions.forget(tenantId);
  }

  private async holderOfKey(request: FastifyRequest, key: string, access: Access): Promise<Holder | 'operator'> {
    const keyHash = hashOfKey(key);
    if (timingSafeEqual(Buffer.from(keyHash), this.operatorHash)) {
      // The operator chose that key, so it may be guessable. A right guess gets nowhere while the brake is on.
      await this.limits.checkBrake({ request, atOperator: admitsOperator(request, access) });
      return 'operator';
    }
    const holder = await this.keys.get(keyHash);
    if (holder) return holder;
    await this.limits.countFailure({ request, atOperator: admitsOperator(request, access) });
    throw new Problem(401, 'UNAUTHORIZED', 'This API key is unknown or revoked.');
  }

  private async holderOfSession(request: FastifyRequest): Promise<Holder> {
    const token = this.cookie.read(request);
    if (!token) throw new Problem(401, 'UNAUTHORIZED', 'Send an API key, as "Authorization: Bearer KEY", or sign in.');
    this.cookie.checkOrigin(request);
    const holder = await this.sessions.get(hashOfKey(token));
    if (!holder) throw new Problem(401, 'UNAUTHORIZED', 'This session has ended. Sign in again.');
    return holder;
  }
}

function admitsOperator({ routeOptions }: FastifyRequest, access: Access): boolean {
  return access === 'operator' || routeOptions.config.endpoint?.alsoOperator === true;
}
