import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { In, LessThan, MoreThan, Repository, type EntityManager } from 'typeorm';
import { NIL } from 'uuid';
import { Database } from '../database/database.js';
import { isLockTimeout } from '../database/errors.js';
import { newId } from '../database/ids.js';
import { withoutSorting } from '../database/without-sorting.js';
import type { Actor } from '../http/caller.js';
import { notFound } from '../http/problem.js';
import { endOverdueHolders, lockForChange } from '../ledger/ledger.js';
import { AuditEntry } from './audit-entry.entity.js';
import { Authenticator } from './authenticator.js';
import { Tenant } from './tenant.entity.js';

export interface Change {
  manager: EntityManager;
  /** As it is under the lock. Change its properties, and they are saved. */
  tenant: Tenant;
  /** Adds the change to the audit log. Call it once, unless nothing changed. `details` must hold no secret. */
  audit(action: string, details: object): void;
}

@Injectable()
export class TenantsService {
  constructor(
    @InjectRepository(Tenant) private readonly tenants: Repository<Tenant>,
    @InjectRepository(AuditEntry) private readonly entries: Repository<AuditEntry>,
    private readonly database: Database,
    private readonly authenticator: Authenticator,
  ) {}

  async get(tenantId: string, manager = this.tenants.manager): Promise<Tenant> {
    const tenant = await manager.findOneBy(Tenant, { id: tenantId });
    if (!tenant) throw notFound('tenant');
    return tenant;
  }

  list(take: number, after: string = NIL): Promise<Tenant[]> {
    return this.tenants.find({ where: { id: MoreThan(after) }, order: { id: 'ASC' }, take });
  }

  withIds(ids: string[]): Promise<Tenant[]> {
    return this.tenants.find({ where: { id: In(ids) }, order: { name: 'ASC' } });
  }

  auditLog(tenantId: string, order: 'asc' | 'desc', take: number, pastVersion?: number): Promise<AuditEntry[]> {
    const beyond = pastVersion !== undefined && { version: (order === 'asc' ? MoreThan : LessThan)(pastVersion) };
    const page = { where: { tenantId, ...beyond }, order: { version: order }, take };
    return withoutSorting(this.database, (manager) => manager.withRepository(this.entries).find(page));
  }

  /**
   * The one way to change a tenant's set-up. It takes the ledger lock and raises the version, so that every instance
   * sees the change before it issues the next document.
   */
  async change<Result>(tenantId: string, actor: Actor, work: (change: Change) => Promise<Result> | Result) {
    const attempt = () => this.database.transaction((manager) => this.changeWithin(manager, tenantId, actor, work));
    const result = await attempt().catch(async (error: unknown) => {
      // Revoking a key must work even while a frozen instance holds the lock and nobody is issuing.
      if (isLockTimeout(error) && (await endOverdueHolders(this.database.manager)) > 0) return attempt();
      throw error;
    });
    this.authenticator.forget(tenantId);
    return result;
  }

  async changeWithin<Result>(
    manager: EntityManager,
    tenantId: string,
    { name: actor, correlationId }: Actor,
    work: (change: Change) => Promise<Result> | Result,
  ): Promise<Result> {
    const version = await lockForChange(manager, tenantId);
    const tenant = await this.get(tenantId, manager);
    const entries: Pick<AuditEntry, 'action' | 'details'>[] = [];
    const result = await work({ manager, tenant, audit: (action, details) => entries.push({ action, details }) });
    await manager.save(tenant);
    for (const entry of entries) {
      await manager.insert(AuditEntry, {
        id: newId(),
        tenantId,
        version,
        at: new Date(),
        actor,
        correlationId,
        ...entry,
      });
    }
    return result;
  }
}
