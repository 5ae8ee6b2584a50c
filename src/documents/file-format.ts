import type { Invoice } from '../domain/invoice.js';

export const XML_FORMATS = ['zugferd', 'xrechnung-cii', 'xrechnung-ubl'] as const;
export type XmlFormat = (typeof XML_FORMATS)[number];
export type FileFormat = 'pdf' | XmlFormat;

export interface Rendering {
  bytes: Buffer;
  /** How many bytes at the start say nothing about this document: a PDF begins with its fonts and the logo. */
  commonLength: number;
}

const XML = 'application/xml; charset=utf-8';

/** `version` is stored with each file, which outlives the rules that it was written for. */
export const FILE_FORMATS: Record<FileFormat, { version: string; contentType: string; suffix: string }> = {
  pdf: { version: 'ZUGFeRD 2.5 EN 16931, PDF/A-3b', contentType: 'application/pdf', suffix: '.pdf' },
  zugferd: { version: 'ZUGFeRD 2.5 EN 16931', contentType: XML, suffix: '.xml' },
  'xrechnung-cii': { version: 'XRechnung 3.0 CII', contentType: XML, suffix: '-xrechnung-cii.xml' },
  'xrechnung-ubl': { version: 'XRechnung 3.0 UBL', contentType: XML, suffix: '-xrechnung-ubl.xml' },
};

/** Safe in a header, an archive and any file system. No number holds `_` or `~`, so names stay distinct. */
export function fileNameOf({ number }: Pick<Invoice, 'number'>, format: FileFormat): string {
  return number.replaceAll('*', '~').replace(/[^\w$&%+~-]/g, '_') + FILE_FORMATS[format].suffix;
}
