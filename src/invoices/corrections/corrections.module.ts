import { Module } from '@nestjs/common';
import { BooksModule } from '../../books/books.module.js';
import { CorrectionsController } from './corrections.controller.js';

@Module({ imports: [BooksModule], controllers: [CorrectionsController] })
export class CorrectionsModule {}
