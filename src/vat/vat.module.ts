import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Attention } from '../attention/attention.js';
import { AttentionModule } from '../attention/attention.module.js';
import { Books } from '../books/books.js';
import { BooksModule } from '../books/books.module.js';
import { OperationsModule } from '../operations/operations.module.js';
import { SettingsService } from '../tenants/settings.service.js';
import { TenantsModule } from '../tenants/tenants.module.js';
import { Bzst } from './bzst/bzst.js';
import { InvoiceChecks } from './bzst/invoice-checks.js';
import { VatIdCheckRow } from './bzst/vat-id-check.entity.js';
import { VatIdChecks } from './bzst/vat-id-checks.js';
import { PublishedRates } from './ecb/exchange-rate.entity.js';
import { ExchangeRates } from './ecb/exchange-rates.js';
import { countDistanceSales, OSS_THRESHOLD } from './limits/oss-threshold.js';
import { SMALL_BUSINESS_LIMIT } from './limits/small-business-limit.js';
import { VatController } from './vat.controller.js';

@Module({
  imports: [
    TypeOrmModule.forFeature([PublishedRates, VatIdCheckRow]),
    AttentionModule,
    BooksModule,
    OperationsModule,
    TenantsModule,
  ],
  controllers: [VatController],
  providers: [Bzst, ExchangeRates, InvoiceChecks, VatIdChecks],
  exports: [ExchangeRates],
})
export class VatModule {
  constructor(books: Books, settings: SettingsService, attention: Attention) {
    books.listeners.push(countDistanceSales);
    settings.listeners.push(async (manager, tenantId, { seller }) => {
      if (seller.oss) await attention.replace(tenantId, OSS_THRESHOLD, [], manager);
      if (!seller.smallBusiness) await attention.replace(tenantId, SMALL_BUSINESS_LIMIT, [], manager);
    });
  }
}
