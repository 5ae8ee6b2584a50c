import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AttentionModule } from '../../attention/attention.module.js';
import { BooksModule } from '../../books/books.module.js';
import { OperationsModule } from '../../operations/operations.module.js';
import { TenantsModule } from '../../tenants/tenants.module.js';
import { BankRow } from './bank-transaction.entity.js';
import { BankTransactions } from './bank-transactions.js';
import { BankController } from './bank.controller.js';
import { Matcher } from './matcher.js';
import { StatementImport } from './statement-import.js';

@Module({
  imports: [TypeOrmModule.forFeature([BankRow]), AttentionModule, BooksModule, OperationsModule, TenantsModule],
  controllers: [BankController],
  providers: [BankTransactions, Matcher, StatementImport],
})
export class BankModule {}
