import { Module } from '@nestjs/common';
import { BooksModule } from '../books/books.module.js';
import { OperationsModule } from '../operations/operations.module.js';
import { TenantsModule } from '../tenants/tenants.module.js';
import { StripeClients } from './api/stripe-clients.js';
import { ConnectionController } from './connection/connection.controller.js';
import { Connections } from './connection/connections.js';
import { SalesController } from './sales/sales.controller.js';
import { Inbox } from './webhook/inbox.js';
import { WebhookController } from './webhook/webhook.controller.js';
import { SaleHandler } from './work/sale.handler.js';
import { SyncController } from './work/sync.controller.js';
import { SyncHandler } from './work/sync.handler.js';
import { Watch } from './work/watch.js';

@Module({
  imports: [BooksModule, OperationsModule, TenantsModule],
  controllers: [ConnectionController, WebhookController, SalesController, SyncController],
  providers: [Connections, StripeClients, Inbox, SaleHandler, SyncHandler, Watch],
})
export class StripeModule {}
