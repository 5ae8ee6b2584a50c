import { Module } from '@nestjs/common';
import { InvoicesModule } from '../invoices.module.js';
import { PaymentsController } from './payments.controller.js';

@Module({ imports: [InvoicesModule], controllers: [PaymentsController] })
export class PaymentsModule {}
