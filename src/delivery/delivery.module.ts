import { Module } from '@nestjs/common';
import { FilesModule } from '../invoices/files/files.module.js';
import { BooksModule } from '../books/books.module.js';
import { OperationsModule } from '../operations/operations.module.js';
import { TenantsModule } from '../tenants/tenants.module.js';
import { Mailer } from './mail/mailer.js';
import { SendController } from './mail/send.controller.js';
import { Outbound } from './outbound.js';
import { WebhookEndpointsController } from './webhooks/webhook-endpoints.controller.js';
import { WebhookSender } from './webhooks/webhook-sender.js';

@Module({
  imports: [FilesModule, BooksModule, OperationsModule, TenantsModule],
  controllers: [SendController, WebhookEndpointsController],
  providers: [Mailer, Outbound, WebhookSender],
  exports: [Mailer, Outbound],
})
export class DeliveryModule {}
