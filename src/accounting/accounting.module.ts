import { Module } from '@nestjs/common';
import { TenantsModule } from '../tenants/tenants.module.js';
import { DatevController } from './datev/datev.controller.js';
import { ExportRecords } from './datev/export-records.js';
import { GobdController } from './gobd/gobd.controller.js';
import { ReportsController } from './reports/reports.controller.js';
import { VerifyController } from './verify/verify.controller.js';

@Module({
  imports: [TenantsModule],
  controllers: [ReportsController, DatevController, GobdController, VerifyController],
  providers: [ExportRecords],
})
export class AccountingModule {}
