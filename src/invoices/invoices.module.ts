import { Module } from '@nestjs/common';
import { Books } from '../books/books.js';
import { BooksModule } from '../books/books.module.js';
import { TenantsModule } from '../tenants/tenants.module.js';
import { VatModule } from '../vat/vat.module.js';
import { InvoicesController } from './invoices.controller.js';
import { InvoicesService } from './invoices.service.js';
import { followRefundsOwed } from './payments/refunds-owed.js';
import { followDuplicates } from './possible-duplicates.js';

@Module({
  imports: [BooksModule, TenantsModule, VatModule],
  controllers: [InvoicesController],
  providers: [InvoicesService],
  exports: [InvoicesService],
})
export class InvoicesModule {
  constructor(books: Books) {
    books.listeners.push(followDuplicates, followRefundsOwed);
  }
}
