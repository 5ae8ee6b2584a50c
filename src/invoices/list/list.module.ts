import { Module } from '@nestjs/common';
import { OperationsModule } from '../../operations/operations.module.js';
import { ListController } from './list.controller.js';
import { SearchIndexer } from './search-indexer.js';

@Module({ imports: [OperationsModule], controllers: [ListController], providers: [SearchIndexer] })
export class ListModule {}
