import { Module } from '@nestjs/common';
import { BooksModule } from '../../books/books.module.js';
import { PaymentsController } from './payments.controller.js';

@Module({ imports: [BooksModule], controllers: [PaymentsController] })
export class PaymentsModule {}
