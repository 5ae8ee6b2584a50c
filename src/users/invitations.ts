import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { LessThan, MoreThan, Repository, type EntityManager } from 'typeorm';
import { randomKey } from '../config/keys-file.js';
import { Problem } from '../http/problem.js';
import { PublicUrl } from '../http/public-url.js';
import { hashOfKey } from '../tenants/authenticator.js';
import { Invitation } from './invitation.entity.js';
import { User } from './user.entity.js';

export interface InviteLink {
  /** The user's. */
  id: string;
  /** Shown only this once. It works once, for whoever has it. */
  inviteUrl: string;
  expiresAt: Date;
}

const HOUR_MS = 3_600_000;
const INVITATION_HOURS = 7 * 24;

export function invalidLink(): Problem {
  return new Problem(410, 'LINK_INVALID', 'This link has been used, has expired, or is not whole. Ask for a new one.');
}

@Injectable()
export class Invitations {
  constructor(
    @InjectRepository(Invitation) private readonly invitations: Repository<Invitation>,
    private readonly publicUrl: PublicUrl,
  ) {}

  /** The token follows the `#`, which browsers do not send, so it reaches no proxy's log. */
  async add({ id }: User, hours: number, manager = this.invitations.manager): Promise<InviteLink> {
    const token = randomKey('link');
    const expiresAt = new Date(Date.now() + hours * HOUR_MS);
    await manager.insert(Invitation, { tokenHash: hashOfKey(token), userId: id, expiresAt });
    return { id, inviteUrl: this.publicUrl.of(`/console#/invite?token=${token}`), expiresAt };
  }

  /** A link in place of all earlier ones, which may have reached the wrong hands. */
  async replace(manager: EntityManager, user: User): Promise<InviteLink> {
    await manager.delete(Invitation, { userId: user.id });
    return this.add(user, INVITATION_HOURS, manager);
  }

  async userOf(token: string, manager = this.invitations.manager): Promise<User> {
    const inForce = { tokenHash: hashOfKey(token), expiresAt: MoreThan(new Date()) };
    const invitation = await manager.findOneBy(Invitation, inForce);
    const user = invitation && (await manager.findOneBy(User, { id: invitation.userId }));
    if (!user) throw invalidLink();
    return user;
  }

  async prune(): Promise<void> {
    await this.invitations.delete({ expiresAt: LessThan(new Date()) });
  }
}
