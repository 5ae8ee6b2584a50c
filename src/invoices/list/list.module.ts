import { Module } from '@nestjs/common';
import { OperationsModule } from '../../operations/operations.module.js';
import { BlockIndexer } from './block-indexer.js';
import { InvoiceList } from './invoice-list.js';
import { ListController } from './list.controller.js';
import { Overview } from './overview.js';
import { Suggestions } from './suggestions.js';
import { Totals } from './totals.js';

@Module({
  imports: [OperationsModule],
  controllers: [ListController],
  providers: [BlockIndexer, InvoiceList, Overview, Suggestions, Totals],
})
export class ListModule {}
