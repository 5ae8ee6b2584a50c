import type { Invoice } from '../domain/invoice.js';
import { NO_FILES } from './attached-files.js';
import type { FileFormat, Rendering, XmlFormat } from './file-format.js';
import { renderPdf } from './pdf/pdf.js';
import { renderCii } from './xml/cii.js';
import { renderUbl } from './xml/ubl.js';
import { encoded } from './xml/xml.js';

const XML_RENDERERS: Record<XmlFormat, (invoice: Invoice) => string> = {
  zugferd: (invoice) => renderCii(invoice, 'zugferd'),
  'xrechnung-cii': (invoice) => renderCii(invoice, 'xrechnung'),
  'xrechnung-ubl': renderUbl,
};

/** An XRechnung is valid only if `missingForXRechnung` finds nothing. `logo` comes from `printableLogo`. */
export function render(invoice: Invoice, format: FileFormat, logo?: Buffer, files = NO_FILES): Rendering {
  if (format === 'pdf') return renderPdf(invoice, logo, files);
  return { bytes: encoded(XML_RENDERERS[format](invoice), files), commonLength: 0 };
}
