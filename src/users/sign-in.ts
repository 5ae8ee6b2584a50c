import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { ApiKeys } from '../tenants/api-keys.js';
import { RateLimits } from '../tenants/rate-limits.js';
import { TenantsService, type Change } from '../tenants/tenants.service.js';
import type { SignedIn } from './answers.js';
import { GuessLimits } from './guess-limits.js';
import { Invitation } from './invitation.entity.js';
import { Invitations } from './invitations.js';
import { Passwords } from './passwords.js';
import { SessionRow } from './session.entity.js';
import { Sessions, signInFailed } from './sessions.js';
import { detailsOf, User } from './user.entity.js';
import type { AcceptanceDto, PasswordChangeDto, SignInDto } from './users.dto.js';

/** The ways to a session: by an API key, by a password, and by setting a new one. */
@Injectable()
export class SignIn {
  constructor(
    private readonly tenants: TenantsService,
    private readonly keys: ApiKeys,
    private readonly passwords: Passwords,
    private readonly invitations: Invitations,
    private readonly sessions: Sessions,
    private readonly limits: RateLimits,
    private readonly guesses: GuessLimits,
  ) {}

  async withKey(reply: FastifyReply, apiKey: string): Promise<SignedIn> {
    const key = await this.keys.findInForce(apiKey);
    if (key) return this.sessions.open(reply, key);
    await this.limits.countFailure({ request: reply.request, atOperator: false });
    throw signInFailed('This API key is unknown or revoked.');
  }

  async withPassword(reply: FastifyReply, credentials: SignInDto): Promise<SignedIn> {
    const { user, others } = await this.identify(reply, credentials);
    return this.sessions.open(reply, user, others);
  }

  async changePassword(reply: FastifyReply, request: PasswordChangeDto): Promise<SignedIn> {
    const { user } = await this.identify(reply, request);
    return this.setPassword(reply, user, request.newPassword, async ({ manager }) => {
      if ((await manager.findOneBy(User, { id: user.id }))?.passwordHash !== user.passwordHash) throw signInFailed();
    });
  }

  async accept(reply: FastifyReply, { token, password }: AcceptanceDto): Promise<SignedIn> {
    const user = await this.invitations.userOf(token);
    return this.setPassword(reply, user, password, ({ manager }) => this.invitations.userOf(token, manager));
  }

  private async identify({ request }: FastifyReply, { email = '', password = '', tenantId }: SignInDto) {
    const users = await this.guesses.guess(request.ip, email, () => this.passwords.usersWith(email, password));
    const user = users.find((fitting) => fitting.tenantId === (tenantId ?? fitting.tenantId));
    if (!user) throw signInFailed();
    return { user, others: users.filter((other) => other !== user) };
  }

  /** `checkAgain` runs under the tenant's lock, so of two requests with one link or one old password, one fails. */
  private async setPassword(
    reply: FastifyReply,
    user: User,
    password: string,
    checkAgain: (change: Change) => Promise<unknown>,
  ): Promise<SignedIn> {
    const passwordHash = await this.passwords.hash(user.email, password);
    await this.tenants.change(user.tenantId, { name: user.email, correlationId: reply.request.id }, async (change) => {
      await checkAgain(change);
      await change.manager.update(User, { id: user.id }, { passwordHash });
      for (const entity of [Invitation, SessionRow]) await change.manager.delete(entity, { userId: user.id });
      change.audit('user.passwordSet', detailsOf(user));
    });
    return this.sessions.open(reply, { ...user, passwordHash });
  }
}
