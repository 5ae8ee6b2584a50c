import { Module, type DynamicModule } from '@nestjs/common';
import { AccountingModule } from '../accounting/accounting.module.js';
import { Config } from '../config/config.js';
import { SecretBox } from '../config/secret-box.js';
import { ConsoleModule } from '../console/console.module.js';
import { Database } from '../database/database.js';
import { DeliveryModule } from '../delivery/delivery.module.js';
import { IdempotencyModule } from '../idempotency/idempotency.module.js';
import { CorrectionsModule } from '../invoices/corrections/corrections.module.js';
import { FilesModule } from '../invoices/files/files.module.js';
import { InvoicesModule } from '../invoices/invoices.module.js';
import { ListModule } from '../invoices/list/list.module.js';
import { PaymentsModule } from '../invoices/payments/payments.module.js';
import { NumberingModule } from '../numbering/numbering.module.js';
import { StripeModule } from '../stripe/stripe.module.js';
import { TenantsModule } from '../tenants/tenants.module.js';
import { HealthController } from './health.controller.js';
import { TenantSetup } from './tenant-setup.js';
import { TenantsController } from './tenants.controller.js';
import { UpkeepModule } from './upkeep/upkeep.module.js';

@Module({
  imports: [
    InvoicesModule,
    ListModule,
    CorrectionsModule,
    PaymentsModule,
    FilesModule,
    IdempotencyModule,
    TenantsModule,
    NumberingModule,
    StripeModule,
    AccountingModule,
    DeliveryModule,
    ConsoleModule,
    UpkeepModule,
  ],
  controllers: [HealthController, TenantsController],
  providers: [TenantSetup],
})
export class AppModule {
  /** `Config`, `Database` and `SecretBox` can be injected everywhere. */
  static on(config: Config, database: Database): DynamicModule {
    const providers = [{ provide: Config, useValue: config }, { provide: Database, useValue: database }, SecretBox];
    return { module: AppModule, global: true, providers, exports: [Config, Database, SecretBox] };
  }
}
