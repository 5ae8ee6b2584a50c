import { hash, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { Config } from '../config/config.js';
import { Database } from '../database/database.js';
import type { EndpointSpec, Role } from '../http/endpoint.js';
import { Problem, unavailable } from '../http/problem.js';
import { RateLimits } from './rate-limits.js';

interface KeyHolder {
  tenantId: string;
  name: string;
  role: Role;
  timeZone: string;
  requestsPerSecond: number | null;
}

/** How long another instance may go on accepting a revoked key. The contract allows 5 s. */
const CACHE_MS = 2000;
/** A database that has gone silent would keep every caller waiting until the connection times out. */
const PATIENCE_MS = 10_000;

/** API keys are long and random, so a fast hash is as safe as a slow one. */
export function hashOfKey(apiKey: string): string {
  return hash('sha256', apiKey);
}

@Injectable()
export class Authenticator {
  private readonly operatorHash: Buffer;
  // A look-up that is under way when the cache is cleared must still answer those who wait for it.
  private readonly holders = new LRUCache<string, Promise<KeyHolder | undefined>>({ max: 10_000, ttl: CACHE_MS });

  constructor(
    config: Config,
    private readonly database: Database,
    private readonly limits: RateLimits,
  ) {
    this.operatorHash = Buffer.from(hashOfKey(config.operatorKey));
  }

  /** Lets a request in and sets its `caller`, or throws. It runs before the body is read. */
  async admit(request: FastifyRequest, access: Exclude<EndpointSpec['access'], 'public'>): Promise<void> {
    const key = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (!key) throw new Problem(401, 'UNAUTHORIZED', 'Send an API key, as "Authorization: Bearer KEY".');
    const keyHash = hashOfKey(key);
    const guess = { request, atOperator: access === 'operator' };
    const isOperator = timingSafeEqual(Buffer.from(keyHash), this.operatorHash);
    // The operator chose that key, so it may be guessable. A right guess gets nowhere while the brake is on.
    if (isOperator) await this.limits.checkBrake(guess);
    if (isOperator && access === 'operator') return;
    const holder = isOperator ? undefined : await this.holderOf(keyHash);
    if (!isOperator && !holder) {
      await this.limits.countFailure(guess);
      throw new Problem(401, 'UNAUTHORIZED', 'This API key is unknown or revoked.');
    }
    if (!holder || access === 'operator' || !access.includes(holder.role)) {
      const wanted = access === 'operator' ? 'the operator key' : `a key with the role ${access.join(' or ')}`;
      throw new Problem(403, 'FORBIDDEN', `This needs ${wanted}.`);
    }
    const { tenantId, name, timeZone, requestsPerSecond } = holder;
    request.caller = { tenantId, name, timeZone, correlationId: request.id };
    if (requestsPerSecond) await this.limits.countRequest(tenantId, requestsPerSecond);
  }

  forget(): void {
    this.holders.clear();
  }

  private holderOf(keyHash: string): Promise<KeyHolder | undefined> {
    let holder = this.holders.get(keyHash);
    if (!holder) {
      holder = inTime(this.lookUp(keyHash));
      holder.catch(() => this.holders.delete(keyHash));
      this.holders.set(keyHash, holder);
    }
    return holder;
  }

  private async lookUp(keyHash: string): Promise<KeyHolder | undefined> {
    const [holder] = await this.database.query<KeyHolder>(
      `SELECT tenant_id AS "tenantId", api_keys.name, role, settings ->> 'timeZone' AS "timeZone",
         requests_per_second AS "requestsPerSecond"
       FROM api_keys JOIN tenants ON tenants.id = tenant_id WHERE key_hash = $1 AND revoked_at IS NULL`,
      [keyHash],
    );
    return holder;
  }
}

function inTime<Result>(answer: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(unavailable()), PATIENCE_MS);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
