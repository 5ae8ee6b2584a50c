import type { FileFormat } from '../../documents/file-format.js';
import { renderDraftPdf } from '../../documents/pdf/pdf.js';
import { render } from '../../documents/render.js';
import type { Draft, Invoice } from '../../domain/invoice.js';
import { pack, type PackedFile } from './packed-file.js';

// What runs in the worker threads. `Renderer` calls these by name.

export function file({
  invoice,
  format,
  logo,
}: {
  invoice: Invoice;
  format: FileFormat;
  logo?: Uint8Array;
}): PackedFile {
  return pack(render(invoice, format, logo && Buffer.from(logo)));
}

export function preview({ draft, logo }: { draft: Draft; logo?: Uint8Array }): Uint8Array {
  return renderDraftPdf(draft, logo && Buffer.from(logo));
}
