import type { EntityManager } from 'typeorm';
import { MATTERS, type Matter } from '../attention/matter.js';
import { newId } from '../database/ids.js';
import { allAtOnce, Statement } from '../database/statement.js';
import { Writes } from '../database/writes.js';
import { lockForChange } from '../ledger/ledger.js';
import { AuditEntry } from '../tenants/audit-entry.entity.js';
import type { Hold } from '../tenants/hold.js';
import { Tenant } from '../tenants/tenant.entity.js';
import { noteWhereabouts } from './whereabouts.js';

export const HELD = { kind: 'restoreUnconfirmed', key: 'tenant' };

const CAUSES: Record<Hold['cause'], string> = {
  restore: 'The database was restored from a backup.',
  rewind: 'The database lacks changes that had been made to it.',
  copy: 'The database was loaded from a dump or a copy.',
  failover: 'The database was failed over or recovered, and nothing shows that it is whole.',
};

const LAST_SIGN_OF_LIFE = `
  SELECT max(greatest(tenants.created_at, (
    SELECT created_at FROM invoices WHERE tenant_id = tenants.id AND position = ledgers.position))) AS at
  FROM tenants JOIN ledgers ON tenant_id = id`;

/**
 * Holds every tenant, and returns how many there are: a database is set back as a whole, and no instance knows what
 * the others have issued. `wholeAt` is the last instant at which it lacked nothing; its newest document's, unless given.
 */
export async function holdTenants(manager: EntityManager, cause: Hold['cause'], wholeAt?: string): Promise<number> {
  const at = new Date();
  await noteWhereabouts(manager, at);
  const [newest] = await manager.query<[{ at: Date | null }]>(LAST_SIGN_OF_LIFE);
  const tenants = await manager.find(Tenant, { select: { id: true, hold: true }, order: { id: 'ASC' } });
  const [statement, writes, correlationId] = [new Statement(), new Writes(), newId()];
  for (const { id: tenantId, hold: earlier } of tenants) {
    const version = await lockForChange(manager, tenantId);
    const since = earlier?.since ?? wholeAt ?? (newest.at ?? at).toISOString();
    const hold: Hold = { cause, since, heldAt: at.toISOString() };
    await manager.update(Tenant, { id: tenantId }, { hold });
    const entry = { id: newId(), tenantId, version, at, actor: 'einmal', correlationId };
    await manager.insert(AuditEntry, { ...entry, action: 'tenant.held', details: { cause, since } });
    writes.add(MATTERS, tenantId, [matterOf(tenantId, hold)]);
  }
  const raise = allAtOnce(writes.take(statement));
  if (raise) await manager.query(raise, statement.parameters);
  return tenants.length;
}

function matterOf(tenantId: string, { cause, since }: Hold): Matter {
  const remedy = `Nothing is issued until an admin names the last numbers that left the house: POST /v1/tenants/${tenantId}/resume.`;
  const detail = `${CAUSES[cause]} Documents from after ${since} may be missing. ${remedy}`;
  return { ...HELD, detail, subject: { tenantId, cause, since } };
}
