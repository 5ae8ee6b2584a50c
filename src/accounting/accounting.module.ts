import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AttentionModule } from '../attention/attention.module.js';
import { FilesModule } from '../invoices/files/files.module.js';
import { TenantsModule } from '../tenants/tenants.module.js';
import { VatModule } from '../vat/vat.module.js';
import { DatevExport } from './datev/datev-export.entity.js';
import { DatevExports } from './datev/datev-exports.js';
import { DatevController } from './datev/datev.controller.js';
import { Debtor } from './datev/debtor.entity.js';
import { Debtors } from './datev/debtors.js';
import { ExportRecords } from './datev/export-records.js';
import { DocumentArchives } from './documents/document-archives.js';
import { DocumentsController } from './documents/documents.controller.js';
import { SelectedFiles } from './documents/selected-files.js';
import { GobdExport } from './gobd/gobd-export.js';
import { GobdController } from './gobd/gobd.controller.js';
import { ReportsController } from './reports/reports.controller.js';
import { Scopes } from './selection/scopes.js';
import { TaxReturns } from './tax/tax-returns.js';
import { TaxController } from './tax/tax.controller.js';
import { LedgerVerifier } from './verify/ledger-verifier.js';
import { VerifyController } from './verify/verify.controller.js';

@Module({
  imports: [AttentionModule, FilesModule, TenantsModule, VatModule, TypeOrmModule.forFeature([DatevExport, Debtor])],
  controllers: [
    TaxController,
    ReportsController,
    DatevController,
    DocumentsController,
    GobdController,
    VerifyController,
  ],
  providers: [
    Scopes,
    TaxReturns,
    DatevExports,
    ExportRecords,
    Debtors,
    DocumentArchives,
    SelectedFiles,
    GobdExport,
    LedgerVerifier,
  ],
})
export class AccountingModule {}
