import { Module } from '@nestjs/common';
import { OperationsModule } from '../operations/operations.module.js';
import { InvoicesController } from './invoices.controller.js';
import { Issuing } from './issuing/issuing.js';
import { Backlog } from './keyed/backlog.js';
import { KeyedRequests } from './keyed/keyed-requests.js';

@Module({
  imports: [OperationsModule],
  controllers: [InvoicesController],
  providers: [Backlog, Issuing, KeyedRequests],
  exports: [Backlog, Issuing, KeyedRequests],
})
export class InvoicesModule {}
