import { randomKey } from '../config/keys-file.js';
import { newId } from '../database/ids.js';
import type { Role } from '../http/endpoint.js';
import { ApiKey } from './api-key.entity.js';
import { hashOfKey } from './authenticator.js';
import type { Change } from './tenants.service.js';

export interface NewApiKey {
  id: string;
  name: string;
  role: Role;
  /** Shown only this once: just its hash is stored. */
  apiKey: string;
}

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
