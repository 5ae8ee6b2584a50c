import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { BooksModule } from '../../books/books.module.js';
import { DebitRunRow } from './debit-run.entity.js';
import { DebitRuns } from './debit-runs.js';
import { DebitsController } from './debits.controller.js';

@Module({
  imports: [TypeOrmModule.forFeature([DebitRunRow]), BooksModule],
  controllers: [DebitsController],
  providers: [DebitRuns],
})
export class DebitsModule {}
