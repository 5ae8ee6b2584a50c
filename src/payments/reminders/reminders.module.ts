import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AttentionModule } from '../../attention/attention.module.js';
import { BooksModule } from '../../books/books.module.js';
import { DeliveryModule } from '../../delivery/delivery.module.js';
import { FilesModule } from '../../invoices/files/files.module.js';
import { OperationsModule } from '../../operations/operations.module.js';
import { Tenant } from '../../tenants/tenant.entity.js';
import { TenantsModule } from '../../tenants/tenants.module.js';
import { AutomaticReminders } from './automatic-reminders.js';
import { ReminderPause, ReminderRow } from './reminder.entity.js';
import { RemindersController } from './reminders.controller.js';
import { Reminders } from './reminders.js';

@Module({
  imports: [
    TypeOrmModule.forFeature([ReminderRow, ReminderPause, Tenant]),
    AttentionModule,
    BooksModule,
    DeliveryModule,
    FilesModule,
    OperationsModule,
    TenantsModule,
  ],
  controllers: [RemindersController],
  providers: [AutomaticReminders, Reminders],
})
export class RemindersModule {}
