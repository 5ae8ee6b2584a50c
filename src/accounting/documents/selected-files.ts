import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { FILE_FORMATS, type FileFormat } from '../../documents/file-format.js';
import type { Invoice } from '../../domain/invoice.js';
import { FileQueue } from '../../invoices/files/file-queue.js';
import { InvoiceFiles, type InvoiceFile } from '../../invoices/files/invoice-files.js';
import type { StoredText } from '../../books/stored-invoice.js';
import { documentPages } from '../selection/selected-rows.js';
import type { Selection } from '../selection/selection.js';

const DOCUMENTS_AT_ONCE = 20;

/** Chooses a document's files. `stored` are those that have been handed out. */
export type FormatsOf = (invoice: Invoice, stored: FileFormat[]) => FileFormat[];

/** The files of many documents, in order of position and a few at a time. */
@Injectable()
export class SelectedFiles {
  constructor(
    private readonly database: Database,
    private readonly files: InvoiceFiles,
    private readonly queue: FileQueue,
  ) {}

  async *of(selection: Selection, formatsOf: FormatsOf): AsyncGenerator<InvoiceFile & { id: string }> {
    const pages = documentPages<{ id: string }>(
      this.database,
      selection,
      (from) => `SELECT id FROM ${from('invoices')} i ORDER BY position`,
    );
    for await (const page of pages) {
      const ids = page.map(({ id }) => id);
      while (ids.length > 0) yield* await this.filesOf(selection.tenantId, ids.splice(0, DOCUMENTS_AT_ONCE), formatsOf);
    }
  }

  private async filesOf(tenantId: string, ids: string[], formatsOf: FormatsOf) {
    const rows = await this.database.bulkQuery<StoredText & { stored: FileFormat[] }>(
      `SELECT document,
         ARRAY(SELECT format FROM invoice_files WHERE tenant_id = i.tenant_id AND position = i.position) AS stored
       FROM invoices i WHERE id = ANY($1) ORDER BY position`,
      [ids],
    );
    const files = rows.flatMap(({ document, stored }) => {
      const invoice = JSON.parse(document) as Invoice;
      // Reminders are stored with their invoice too.
      const own = stored.filter((format) => format in FILE_FORMATS);
      return formatsOf(invoice, own).map(async (format) => ({
        ...(await this.queue.take(tenantId, () => this.files.get(tenantId, invoice, format))),
        id: invoice.id,
      }));
    });
    return Promise.all(files);
  }
}
