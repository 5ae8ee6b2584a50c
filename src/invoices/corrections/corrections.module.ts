import { Module } from '@nestjs/common';
import { InvoicesModule } from '../invoices.module.js';
import { CorrectionsController } from './corrections.controller.js';

@Module({ imports: [InvoicesModule], controllers: [CorrectionsController] })
export class CorrectionsModule {}
