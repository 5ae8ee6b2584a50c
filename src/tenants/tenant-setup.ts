import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { newId } from '../database/ids.js';
import type { Seller } from '../domain/party.js';
import type { Actor } from '../http/caller.js';
import { createLedger } from '../ledger/ledger.js';
import { BUILT_IN_SERIES } from '../numbering/pattern.js';
import { mintApiKey } from './api-keys.js';
import { acceptSeller, logoFaultsOf } from './seller.js';
import { DEFAULT_SETTINGS } from './settings.js';
import type { NewTenantDto } from './tenant.dto.js';
import { Tenant } from './tenant.entity.js';
import { TenantsService, type Change } from './tenants.service.js';

export interface NewTenant {
  id: string;
  name: string;
  mode: Tenant['mode'];
  /** An admin key, shown only this once. */
  apiKey: string;
}

@Injectable()
export class TenantSetup {
  constructor(
    private readonly database: Database,
    private readonly tenants: TenantsService,
  ) {}

  async createWithKey({ name, mode, seller }: NewTenantDto, actor: Actor, adminKey?: string): Promise<NewTenant> {
    const id = newId();
    const { apiKey } = await this.create({ id, name, mode, seller }, actor, (change) =>
      mintApiKey(change, { name: 'admin', role: 'admin' }, adminKey),
    );
    return { id, name, mode, apiKey };
  }

  /** `addAdmin` runs in the same transaction, so that no tenant is left without a way in. */
  async create<Admin>(
    { id, name, mode, seller }: NewTenantDto & { id: string },
    actor: Actor,
    addAdmin: (change: Change) => Promise<Admin>,
  ): Promise<Admin> {
    const logoFaults = await logoFaultsOf(seller);
    return this.database.transaction(async (manager) => {
      // The seller follows below: its logo can be stored only once the tenant exists.
      const settings = { ...DEFAULT_SETTINGS, seller: {} as Seller };
      const fresh = { series: BUILT_IN_SERIES, hold: null, losses: [], createdAt: new Date() };
      await manager.insert(Tenant, { id, name, mode, settings, ...fresh });
      await createLedger(manager, id);
      await this.tenants.changeWithin(manager, id, actor, async ({ tenant, audit }) => {
        tenant.settings.seller = await acceptSeller(manager, id, seller, logoFaults);
        audit('tenant.created', { name, mode, settings: tenant.settings, series: tenant.series });
      });
      return this.tenants.changeWithin(manager, id, actor, addAdmin);
    });
  }
}
