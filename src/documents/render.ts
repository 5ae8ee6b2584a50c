import type { Invoice } from '../domain/invoice.js';
import type { FileFormat, Rendering, XmlFormat } from './file-format.js';
import { renderPdf } from './pdf/pdf.js';
import { renderCii } from './xml/cii.js';
import { renderUbl } from './xml/ubl.js';

const XML_RENDERERS: Record<XmlFormat, (invoice: Invoice) => string> = {
  zugferd: (invoice) => renderCii(invoice, 'zugferd'),
  'xrechnung-cii': (invoice) => renderCii(invoice, 'xrechnung'),
  'xrechnung-ubl': renderUbl,
};

/** An XRechnung is valid only if `missingForXRechnung` finds nothing. `logo` comes from `printableLogo`. */
export function render(invoice: Invoice, format: FileFormat, logo?: Buffer): Rendering {
  if (format === 'pdf') return renderPdf(invoice, logo);
  return { bytes: Buffer.from(XML_RENDERERS[format](invoice)), commonLength: 0 };
}
