import { Module } from '@nestjs/common';
import { FilesModule } from '../invoices/files/files.module.js';
import { TenantsModule } from '../tenants/tenants.module.js';
import { DatevController } from './datev/datev.controller.js';
import { ExportRecords } from './datev/export-records.js';
import { DocumentsController } from './documents/documents.controller.js';
import { SelectedFiles } from './documents/selected-files.js';
import { GobdController } from './gobd/gobd.controller.js';
import { ReportsController } from './reports/reports.controller.js';
import { VerifyController } from './verify/verify.controller.js';

@Module({
  imports: [FilesModule, TenantsModule],
  controllers: [ReportsController, DatevController, DocumentsController, GobdController, VerifyController],
  providers: [ExportRecords, SelectedFiles],
})
export class AccountingModule {}
