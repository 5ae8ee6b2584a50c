import { Injectable } from '@nestjs/common';
import { TenantsService } from '../../tenants/tenants.service.js';
import { fileStem, type Download } from '../download.js';
import type { Scope } from '../selection/scope.js';
import { toZip } from '../tables/zip.js';
import { gobdFiles } from './gobd-files.js';

@Injectable()
export class GobdExport {
  constructor(private readonly tenants: TenantsService) {}

  async of(scope: Scope): Promise<Download> {
    const { settings, mode } = await this.tenants.get(scope.selection.tenantId);
    const content = toZip(gobdFiles(scope, settings.seller, mode === 'sandbox'));
    return { name: `${fileStem('gobd', scope.selection)}.zip`, type: 'zip', content };
  }
}
