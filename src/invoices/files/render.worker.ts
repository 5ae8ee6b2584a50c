import type { AttachedFiles } from '../../documents/attached-files.js';
import type { FileFormat } from '../../documents/file-format.js';
import { renderDraftPdf } from '../../documents/pdf/pdf.js';
import { renderReminderPdf } from '../../documents/pdf/reminder-pdf.js';
import type { ReminderLetter } from '../../documents/reminder.js';
import { render } from '../../documents/render.js';
import type { Draft, Invoice } from '../../domain/invoice.js';
import { dropCopies, isLarge } from './large-files.js';
import { pack, type PackedFile } from './packed-file.js';

// What runs in the worker threads. `Renderer` calls these by name.

type Job<Input> = Input & { logo?: Uint8Array };

export function file(job: Job<{ invoice: Invoice; format: FileFormat; files: AttachedFiles }>): PackedFile {
  const { invoice, format, logo, files } = job;
  const rendering = render(invoice, format, logo && Buffer.from(logo), files);
  if (isLarge(invoice)) {
    dropCopies();
    setImmediate(dropCopies);
  }
  return pack(rendering);
}

export function preview({ draft, logo }: Job<{ draft: Draft }>): Uint8Array {
  return renderDraftPdf(draft, logo && Buffer.from(logo));
}

export function reminder({ letter, logo }: Job<{ letter: ReminderLetter }>): PackedFile {
  return pack(renderReminderPdf(letter, logo && Buffer.from(logo)));
}
