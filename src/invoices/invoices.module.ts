import { Module } from '@nestjs/common';
import { BooksModule } from '../books/books.module.js';
import { InvoicesController } from './invoices.controller.js';

@Module({ imports: [BooksModule], controllers: [InvoicesController] })
export class InvoicesModule {}
