import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { resolveInvoiceId } from '../../books/accounts.js';
import type { StoredText } from '../../books/stored-invoice.js';
import { Database } from '../../database/database.js';
import { FILE_FORMATS, fileNameOf, type FileFormat } from '../../documents/file-format.js';
import { reminderTitle, type ReminderLetter } from '../../documents/reminder.js';
import type { Invoice } from '../../domain/invoice.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import { missingForXRechnung } from '../../domain/xrechnung.js';
import { FileQueue } from './file-queue.js';
import { FileStore } from './file-store.js';
import { dropCopies, isLarge } from './large-files.js';
import { unpack, type PackedFile } from './packed-file.js';
import { Renderer } from './renderer.js';

export interface InvoiceFile {
  name: string;
  contentType: string;
  bytes: Buffer;
  sha256: string;
}

/** A document's files. Each is rendered when it is first asked for. Never ask inside a transaction. */
@Injectable()
export class InvoiceFiles {
  private readonly oneLargeAtATime = pLimit(1);

  constructor(
    private readonly database: Database,
    private readonly store: FileStore,
    private readonly renderer: Renderer,
    private readonly queue: FileQueue,
  ) {}

  /** As `get`, for a request: it waits its turn, and throws a 404 for an unknown document. */
  download(tenantId: string, idOrNumber: string, format: FileFormat): Promise<InvoiceFile> {
    return this.queue.take(tenantId, async () => {
      const id = await resolveInvoiceId(this.database.manager, tenantId, idOrNumber);
      const [row] = await this.database.query<StoredText>('SELECT document FROM invoices WHERE id = $1', [id]);
      return this.get(tenantId, JSON.parse(row!.document) as Invoice, format);
    });
  }

  /** Throws `XRECHNUNG_INCOMPLETE` for an XRechnung that lacks data. */
  get(tenantId: string, invoice: Invoice, format: FileFormat): Promise<InvoiceFile> {
    const render = () => {
      const missing = format.startsWith('xrechnung') ? missingForXRechnung(invoice) : [];
      if (missing.length > 0) throw new RuleViolation('XRECHNUNG_INCOMPLETE', missing);
      return this.renderer.file(tenantId, invoice, format);
    };
    const { position, number } = invoice;
    const get = async () =>
      named(
        await this.store.loadOrCreate([tenantId, position, format], FILE_FORMATS[format].version, render),
        number,
        format,
      );
    if (!isLarge(invoice)) return get();
    return this.oneLargeAtATime(() => {
      dropCopies();
      return get();
    });
  }

  async reminder(tenantId: string, letter: ReminderLetter): Promise<InvoiceFile> {
    const { id, invoice } = letter;
    const render = () => this.renderer.reminder(tenantId, letter);
    const file = await this.store.loadOrCreate([tenantId, invoice.position, `reminder:${id}`], 'PDF/A-3b', render);
    return named(file, reminderTitle(letter).replaceAll('.', ''), 'pdf');
  }
}

function named(file: PackedFile, number: string, format: FileFormat): InvoiceFile {
  const { contentType } = FILE_FORMATS[format];
  return { name: fileNameOf({ number }, format), contentType, bytes: unpack(file), sha256: file.sha256 };
}
