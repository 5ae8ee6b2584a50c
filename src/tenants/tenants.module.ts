import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { SessionCookie } from '../http/session-cookie.js';
import { ApiKey } from './api-key.entity.js';
import { ApiKeysController } from './api-keys.controller.js';
import { ApiKeys } from './api-keys.js';
import { AuditEntry } from './audit-entry.entity.js';
import { AuditLogController } from './audit-log.controller.js';
import { Authenticator } from './authenticator.js';
import { Logo } from './logo.entity.js';
import { RateLimits } from './rate-limits.js';
import { SettingsController } from './settings.controller.js';
import { SettingsService } from './settings.service.js';
import { TenantSetup } from './tenant-setup.js';
import { Tenant } from './tenant.entity.js';
import { TenantsService } from './tenants.service.js';

const providers = [ApiKeys, Authenticator, RateLimits, SessionCookie, SettingsService, TenantSetup, TenantsService];

@Module({
  imports: [TypeOrmModule.forFeature([ApiKey, AuditEntry, Logo, Tenant])],
  controllers: [ApiKeysController, AuditLogController, SettingsController],
  providers,
  exports: providers,
})
export class TenantsModule {}
