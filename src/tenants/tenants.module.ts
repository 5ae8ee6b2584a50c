import { Module } from '@nestjs/common';
import { ApiKeysController } from './api-keys.controller.js';
import { AuditLogController } from './audit-log.controller.js';
import { Authenticator } from './authenticator.js';
import { RateLimits } from './rate-limits.js';
import { SettingsController } from './settings.controller.js';
import { SettingsService } from './settings.service.js';
import { TenantsService } from './tenants.service.js';

@Module({
  controllers: [ApiKeysController, AuditLogController, SettingsController],
  providers: [Authenticator, RateLimits, SettingsService, TenantsService],
  exports: [Authenticator, SettingsService, TenantsService],
})
export class TenantsModule {}
