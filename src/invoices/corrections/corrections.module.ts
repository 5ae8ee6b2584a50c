import { Module } from '@nestjs/common';
import { BooksModule } from '../../books/books.module.js';
import { InvoicesModule } from '../invoices.module.js';
import { CorrectionsController } from './corrections.controller.js';

@Module({ imports: [BooksModule, InvoicesModule], controllers: [CorrectionsController] })
export class CorrectionsModule {}
