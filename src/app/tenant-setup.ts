import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { newId } from '../database/ids.js';
import type { Seller } from '../domain/party.js';
import type { Actor } from '../http/caller.js';
import { createLedger } from '../ledger/ledger.js';
import { BUILT_IN_SERIES } from '../numbering/pattern.js';
import { mintApiKey } from '../tenants/api-keys.js';
import { acceptSeller, logoFaultsOf } from '../tenants/seller.js';
import { DEFAULT_SETTINGS } from '../tenants/settings.js';
import { Tenant } from '../tenants/tenant.entity.js';
import { TenantsService } from '../tenants/tenants.service.js';
import type { NewTenantDto } from './tenant.dto.js';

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

  async create({ name, mode, seller }: NewTenantDto, actor: Actor, adminKey?: string): Promise<NewTenant> {
    const id = newId();
    const logoFaults = await logoFaultsOf(seller);
    return this.database.transaction(async (manager) => {
      // The seller follows below: its logo can be stored only once the tenant exists.
      const settings = { ...DEFAULT_SETTINGS, seller: {} as Seller };
      await manager.insert(Tenant, {
        id,
        name,
        mode,
        settings,
        series: BUILT_IN_SERIES,
        hold: null,
        losses: [],
        createdAt: new Date(),
      });
      await createLedger(manager, id);
      await this.tenants.changeWithin(manager, id, actor, async ({ tenant, audit }) => {
        tenant.settings.seller = await acceptSeller(manager, id, seller, logoFaults);
        audit('tenant.created', { name, mode, settings: tenant.settings, series: tenant.series });
      });
      const { apiKey } = await this.tenants.changeWithin(manager, id, actor, (change) =>
        mintApiKey(change, { name: 'admin', role: 'admin' }, adminKey),
      );
      return { id, name, mode, apiKey };
    });
  }
}
