import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import type { Basis } from '../../domain/tax/counting/taxable.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { openScope, type Scope } from './scope.js';
import type { DocumentRange } from './selection.js';

@Injectable()
export class Scopes {
  constructor(
    private readonly database: Database,
    private readonly tenants: TenantsService,
  ) {}

  open(tenantId: string, range: Partial<DocumentRange>): Promise<Scope> {
    return openScope(this.database, tenantId, range);
  }

  /** The basis that was asked for, or else the tenant's own. */
  async basisOf(tenantId: string, asked: Basis | undefined): Promise<Basis> {
    return asked ?? (await this.tenants.get(tenantId)).settings.vatBasis;
  }
}
