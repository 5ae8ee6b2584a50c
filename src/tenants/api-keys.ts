import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { IsNull, MoreThan, Repository } from 'typeorm';
import { NIL } from 'uuid';
import { randomKey } from '../config/keys-file.js';
import { newId } from '../database/ids.js';
import type { Actor, Caller } from '../http/caller.js';
import type { Role } from '../http/endpoint.js';
import { notFound } from '../http/problem.js';
import { ApiKey } from './api-key.entity.js';
import { hashOfKey } from './authenticator.js';
import { TenantsService, type Change } from './tenants.service.js';

export interface NewApiKey {
  id: string;
  name: string;
  role: Role;
  /** Shown only this once: just its hash is stored. */
  apiKey: string;
}

export type ListedApiKey = Pick<ApiKey, 'id' | 'name' | 'role' | 'createdAt'>;

export async function mintApiKey(
  { manager, tenant, audit }: Change,
  { name, role }: { name: string; role: Role },
  apiKey = randomKey('einmal'),
): Promise<NewApiKey> {
  const id = newId();
  const keyHash = hashOfKey(apiKey);
  await manager.insert(ApiKey, { id, tenantId: tenant.id, name, role, keyHash, createdAt: new Date() });
  audit('apiKey.created', { id, name, role });
  return { id, name, role, apiKey };
}

@Injectable()
export class ApiKeys {
  constructor(
    @InjectRepository(ApiKey) private readonly keys: Repository<ApiKey>,
    private readonly tenants: TenantsService,
  ) {}

  create(tenantId: string, actor: Actor, key: { name: string; role: Role }): Promise<NewApiKey> {
    return this.tenants.change(tenantId, actor, (change) => mintApiKey(change, key));
  }

  findInForce(apiKey: string): Promise<ApiKey | null> {
    return this.keys.findOneBy({ keyHash: hashOfKey(apiKey), revokedAt: IsNull() });
  }

  list(tenantId: string, take: number, after: string = NIL): Promise<ListedApiKey[]> {
    return this.keys.find({
      select: { id: true, name: true, role: true, createdAt: true },
      where: { tenantId, revokedAt: IsNull(), id: MoreThan(after) },
      order: { id: 'ASC' },
      take,
    });
  }

  revoke(caller: Caller, id: string): Promise<void> {
    return this.tenants.change(caller.tenantId, caller, async ({ manager, audit }) => {
      const key = await manager.findOneBy(ApiKey, { id });
      if (key?.tenantId !== caller.tenantId) throw notFound('API key');
      if (key.revokedAt) return;
      await manager.update(ApiKey, { id }, { revokedAt: new Date() });
      audit('apiKey.revoked', { id, name: key.name, role: key.role });
    });
  }
}
