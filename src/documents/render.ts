import type { Invoice } from '../domain/invoice.js';
import type { FileFormat } from './file-format.js';
import { renderPdf } from './pdf/pdf.js';
import { renderCii } from './xml/cii.js';
import { renderUbl } from './xml/ubl.js';

/** An XRechnung is valid only if `missingForXRechnung` finds nothing. `logo` comes from `printableLogo`. */
export function render(invoice: Invoice, format: FileFormat, logo?: Buffer): Buffer {
  switch (format) {
    case 'pdf':
      return renderPdf(invoice, logo);
    case 'zugferd':
      return Buffer.from(renderCii(invoice, 'zugferd'));
    case 'xrechnung-cii':
      return Buffer.from(renderCii(invoice, 'xrechnung'));
    case 'xrechnung-ubl':
      return Buffer.from(renderUbl(invoice));
  }
}
