import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import type { FastifyRequest } from 'fastify';
import { Repository } from 'typeorm';
import { newId } from '../database/ids.js';
import { OperationWorker } from '../operations/operation-worker.js';
import type { Tenant } from '../tenants/tenant.entity.js';
import { TenantsService } from '../tenants/tenants.service.js';
import { GuessLimits } from './guess-limits.js';
import { Invitations } from './invitations.js';
import { User } from './user.entity.js';

/** The kind of operation that mails a link. Its payload is `{userId}`. */
export const PASSWORD_MAIL = 'passwordMail';

const VALID_HOURS = 1;
/** Every answer takes this long, so that its time does not tell who has an account. */
const ANSWER_MS = 250;

@Injectable()
export class PasswordResets {
  constructor(
    @InjectRepository(User) private readonly users: Repository<User>,
    private readonly tenants: TenantsService,
    private readonly invitations: Invitations,
    private readonly guesses: GuessLimits,
    private readonly worker: OperationWorker,
  ) {}

  async request({ ip, id: correlationId }: FastifyRequest, email: string): Promise<void> {
    await this.guesses.countMail(ip, email);
    const evenTime = sleep(ANSWER_MS);
    for (const { id: userId, tenantId } of await this.users.findBy({ email })) {
      if (!(await this.tenants.get(tenantId)).settings.email) continue;
      await this.worker.enqueue(tenantId, [{ id: newId(), kind: PASSWORD_MAIL, payload: { userId }, correlationId }]);
    }
    await evenTime;
  }

  /** The link is made as the mail is sent, so it never lies in the queue. Nothing, if the person has been removed. */
  async mailFor({ name }: Tenant, userId: string): Promise<{ to: string; subject: string; text: string } | undefined> {
    const user = await this.users.findOneBy({ id: userId });
    if (!user) return undefined;
    const { inviteUrl } = await this.invitations.add(user, VALID_HOURS);
    const paragraphs = [
      `Mit diesem Link setzen Sie ein neues Passwort für „${name}“. Er gilt einmal und eine Stunde lang. Wenn Sie ihn nicht angefordert haben, müssen Sie nichts tun.`,
      inviteUrl,
      `This link lets you set a new password for "${name}". It works once, for an hour. If you did not ask for it, you need do nothing.`,
    ];
    return { to: user.email, subject: 'Neues Passwort / New password', text: `${paragraphs.join('\n\n')}\n` };
  }
}
