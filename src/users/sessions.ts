import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import type { FastifyReply } from 'fastify';
import { LessThan, Repository } from 'typeorm';
import { randomKey } from '../config/keys-file.js';
import { Database } from '../database/database.js';
import { Problem } from '../http/problem.js';
import { SessionCookie } from '../http/session-cookie.js';
import { ApiKey } from '../tenants/api-key.entity.js';
import { Authenticator, hashOfKey } from '../tenants/authenticator.js';
import { TenantsService } from '../tenants/tenants.service.js';
import { labelOf, sessionOf, type SignedIn } from './answers.js';
import { SessionRow } from './session.entity.js';
import { User } from './user.entity.js';

const SESSION_SECONDS = 14 * 24 * 3600;

export function signInFailed(detail = 'The e-mail address or the password is wrong.'): Problem {
  return new Problem(401, 'SIGN_IN_FAILED', detail);
}

@Injectable()
export class Sessions {
  constructor(
    @InjectRepository(SessionRow) private readonly sessions: Repository<SessionRow>,
    private readonly database: Database,
    private readonly tenants: TenantsService,
    private readonly authenticator: Authenticator,
    private readonly cookie: SessionCookie,
  ) {}

  /** Signs the browser in, in place of the session that it had. */
  async open(reply: FastifyReply, owner: User | ApiKey, alsoFitting: User[] = []): Promise<SignedIn> {
    const { tenantId, role } = owner;
    const isKey = owner instanceof ApiKey;
    const [userId, apiKeyId, name] = isKey ? [null, owner.id, owner.name] : [owner.id, null, owner.email];
    const token = randomKey('session');
    const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
    await this.database.transaction(async (manager) => {
      if (!isKey) {
        // A change of password ends all sessions, also one whose old password was being checked at that moment.
        const user = await manager.findOne(User, { where: { id: owner.id }, lock: { mode: 'pessimistic_read' } });
        if (user?.passwordHash !== owner.passwordHash) throw signInFailed();
      }
      await manager.insert(SessionRow, { tokenHash: hashOfKey(token), tenantId, userId, apiKeyId, expiresAt });
    });
    await this.endOf(reply);
    const tenant = await this.tenants.get(tenantId);
    const others = await this.tenants.withIds(alsoFitting.map((user) => user.tenantId));
    this.cookie.set(reply, token, SESSION_SECONDS);
    return { ...sessionOf({ role, name, userId }, tenant), otherTenants: others.map(labelOf) };
  }

  async close(reply: FastifyReply): Promise<void> {
    await this.endOf(reply);
    this.cookie.set(reply, '', 0);
  }

  async prune(): Promise<void> {
    await this.sessions.delete({ expiresAt: LessThan(new Date()) });
  }

  private async endOf({ request }: FastifyReply): Promise<void> {
    const token = this.cookie.read(request);
    const session = token && (await this.sessions.findOneBy({ tokenHash: hashOfKey(token) }));
    if (!session) return;
    await this.sessions.delete({ tokenHash: session.tokenHash });
    this.authenticator.forget(session.tenantId);
  }
}
