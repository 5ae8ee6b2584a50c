import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { IsNull, MoreThan, Not, Repository } from 'typeorm';
import { NIL } from 'uuid';
import { newId } from '../database/ids.js';
import type { Actor, Caller } from '../http/caller.js';
import type { Role } from '../http/endpoint.js';
import { notFound, Problem } from '../http/problem.js';
import { TenantsService, type Change } from '../tenants/tenants.service.js';
import { labelOf, type TenantLabel } from './answers.js';
import { Invitations, type InviteLink } from './invitations.js';
import { detailsOf, User } from './user.entity.js';

export interface PasswordLinks {
  links: (InviteLink & { tenant: TenantLabel })[];
}

export async function addUser(
  { manager, tenant, audit }: Change,
  fields: Pick<User, 'email' | 'role' | 'passwordHash'>,
): Promise<User> {
  const user = { id: newId(), tenantId: tenant.id, ...fields, createdAt: new Date() };
  await manager.insert(User, user);
  audit(user.passwordHash ? 'user.created' : 'user.invited', detailsOf(user));
  return user;
}

/** The people of a tenant, as its admins manage them. */
@Injectable()
export class Users {
  constructor(
    @InjectRepository(User) private readonly users: Repository<User>,
    private readonly tenants: TenantsService,
    private readonly invitations: Invitations,
  ) {}

  list(tenantId: string, take: number, after: string = NIL): Promise<User[]> {
    return this.users.find({ where: { tenantId, id: MoreThan(after) }, order: { id: 'ASC' }, take });
  }

  invite(caller: Caller, { email, role }: Pick<User, 'email' | 'role'>): Promise<InviteLink> {
    return this.tenants.change(caller.tenantId, caller, async (change) => {
      if (await change.manager.existsBy(User, { email, tenantId: caller.tenantId })) {
        throw new Problem(409, 'USER_EXISTS', 'This person has been invited already. Make a new link for them.');
      }
      return this.invitations.replace(change.manager, await addUser(change, { email, role, passwordHash: null }));
    });
  }

  newLink(tenantId: string, actor: Actor, id: string): Promise<InviteLink> {
    return this.change(tenantId, actor, id, (user, { manager, audit }) => {
      audit('user.linkCreated', detailsOf(user));
      return this.invitations.replace(manager, user);
    });
  }

  /** A new link in every tenant that knows this address. */
  async newLinks(operator: Actor, email: string): Promise<PasswordLinks> {
    const links: PasswordLinks['links'] = [];
    for (const { id, tenantId } of await this.users.findBy({ email })) {
      const tenant = labelOf(await this.tenants.get(tenantId));
      links.push({ ...(await this.newLink(tenantId, operator, id)), tenant });
    }
    return { links };
  }

  changeRole(caller: Caller, id: string, role: Role): Promise<User> {
    return this.change(caller.tenantId, caller, id, async (user, change) => {
      if (role === user.role) return user;
      await change.manager.update(User, { id }, { role });
      await keepAnAdmin(caller, change);
      change.audit('user.roleChanged', { ...detailsOf(user), before: user.role, role });
      return { ...user, role };
    });
  }

  /** Their sessions and links go with them. */
  remove(caller: Caller, id: string): Promise<void> {
    return this.change(caller.tenantId, caller, id, async (user, change) => {
      await change.manager.delete(User, { id });
      await keepAnAdmin(caller, change);
      change.audit('user.removed', detailsOf(user));
    });
  }

  private change<Result>(
    tenantId: string,
    actor: Actor,
    id: string,
    work: (user: User, change: Change) => Promise<Result>,
  ): Promise<Result> {
    return this.tenants.change(tenantId, actor, async (change) => {
      const user = await change.manager.findOneBy(User, { id });
      if (user?.tenantId !== tenantId) throw notFound('user');
      return work(user, change);
    });
  }
}

/** Whoever holds an admin key still has a way in, and may remove everyone. */
async function keepAnAdmin({ userId, tenantId }: Caller, { manager }: Change): Promise<void> {
  if (!userId || (await manager.existsBy(User, { tenantId, role: 'admin', passwordHash: Not(IsNull()) }))) return;
  throw new Problem(409, 'LAST_ADMIN', 'No admin would be left. Make another person an admin first.');
}
