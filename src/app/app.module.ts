import { Module, type DynamicModule } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AccountingModule } from '../accounting/accounting.module.js';
import { Config } from '../config/config.js';
import { SecretBox } from '../config/secret-box.js';
import { ConsoleModule } from '../console/console.module.js';
import { Database } from '../database/database.js';
import { DeliveryModule } from '../delivery/delivery.module.js';
import { PublicUrl } from '../http/public-url.js';
import { IdempotencyModule } from '../idempotency/idempotency.module.js';
import { CorrectionsModule } from '../invoices/corrections/corrections.module.js';
import { FilesModule } from '../invoices/files/files.module.js';
import { InvoicesModule } from '../invoices/invoices.module.js';
import { ListModule } from '../invoices/list/list.module.js';
import { PaymentsModule } from '../invoices/payments/payments.module.js';
import { NumberingModule } from '../numbering/numbering.module.js';
import { StripeModule } from '../stripe/stripe.module.js';
import { TenantsModule } from '../tenants/tenants.module.js';
import { AttentionModule } from '../attention/attention.module.js';
import { VatModule } from '../vat/vat.module.js';
import { UsersModule } from '../users/users.module.js';
import { BankModule } from '../payments/bank/bank.module.js';
import { RemindersModule } from '../payments/reminders/reminders.module.js';
import { DebitsModule } from '../payments/debits/debits.module.js';
import { SchedulesModule } from '../schedules/schedules.module.js';
import { ShopifyModule } from '../shopify/shopify.module.js';
import { WooCommerceModule } from '../woocommerce/woocommerce.module.js';
import { RestoreModule } from '../restore/restore.module.js';
import { HealthController } from './health.controller.js';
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
    AttentionModule,
    VatModule,
    UsersModule,
    BankModule,
    RemindersModule,
    DebitsModule,
    SchedulesModule,
    ShopifyModule,
    WooCommerceModule,
    RestoreModule,
    AccountingModule,
    DeliveryModule,
    ConsoleModule,
    UpkeepModule,
  ],
  controllers: [HealthController, TenantsController],
})
export class AppModule {
  /** These can be injected everywhere, and so can an entity's repository. */
  static on(config: Config, database: Database): DynamicModule {
    const providers = [
      { provide: Config, useValue: config },
      { provide: Database, useValue: database },
      SecretBox,
      PublicUrl,
    ];
    const imports = [
      TypeOrmModule.forRootAsync({ useFactory: () => ({}), dataSourceFactory: async () => database.source }),
    ];
    return { module: AppModule, global: true, imports, providers, exports: [Config, Database, SecretBox, PublicUrl] };
  }
}
