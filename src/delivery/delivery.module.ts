import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AttentionModule } from '../attention/attention.module.js';
import { BooksModule } from '../books/books.module.js';
import { FilesModule } from '../invoices/files/files.module.js';
import { OperationsModule } from '../operations/operations.module.js';
import { TenantsModule } from '../tenants/tenants.module.js';
import { UsersModule } from '../users/users.module.js';
import { Mailer } from './mail/mailer.js';
import { PasswordMailer } from './mail/password-mailer.js';
import { PostOffice } from './mail/post-office.js';
import { SendController } from './mail/send.controller.js';
import { Outbound } from './outbound.js';
import { Announcer } from './webhooks/announcer.js';
import { WebhookEndpoint } from './webhooks/webhook-endpoint.entity.js';
import { WebhookEndpointsController } from './webhooks/webhook-endpoints.controller.js';
import { WebhookEndpoints } from './webhooks/webhook-endpoints.js';
import { WebhookSender } from './webhooks/webhook-sender.js';

@Module({
  imports: [
    TypeOrmModule.forFeature([WebhookEndpoint]),
    AttentionModule,
    FilesModule,
    BooksModule,
    OperationsModule,
    TenantsModule,
    UsersModule,
  ],
  controllers: [SendController, WebhookEndpointsController],
  providers: [Announcer, Mailer, Outbound, PasswordMailer, PostOffice, WebhookEndpoints, WebhookSender],
  exports: [Mailer, Outbound],
})
export class DeliveryModule {}
