import { Module } from '@nestjs/common';
import { OperationsModule } from '../operations/operations.module.js';
import { Books } from './books.js';
import { Backlog } from './keyed/backlog.js';
import { KeyedRequests } from './keyed/keyed-requests.js';

@Module({
  imports: [OperationsModule],
  providers: [Backlog, Books, KeyedRequests],
  exports: [Backlog, Books, KeyedRequests],
})
export class BooksModule {}
