import { toXml } from '../tables/xml.js';
import type { NamedFile } from '../tables/zip.js';

const NAMESPACE = 'http://xml.datev.de/bedi/tps/document/v06.0';
export const PACKAGE_LIMITS = { documents: 4_999, bytes: 460_000_000 };

export interface PackagedPdf {
  /** The GUID by which the Buchungsstapel links to it. */
  id: string;
  name: string;
  pdf: Uint8Array;
}

function documentXml(documents: { id: string; name: string }[], createdAt: Date): string {
  return toXml({
    archive: {
      '@xmlns': NAMESPACE,
      '@xmlns:xsi': 'http://www.w3.org/2001/XMLSchema-instance',
      '@xsi:schemaLocation': `${NAMESPACE} Document_v060.xsd`,
      '@version': '6.0',
      '@generatingSystem': 'einmal',
      header: { date: createdAt.toISOString().slice(0, 19) },
      content: {
        document: documents.map(({ id, name }) => ({
          '@guid': id,
          '@type': '2',
          extension: { '@xsi:type': 'File', '@name': name },
        })),
      },
    },
  });
}

/**
 * Deals PDFs into as many packages as DATEV's limits require, and at least one. Each package must be read to its end
 * before the next is asked for.
 */
export async function* documentPackages(
  pdfs: AsyncIterator<PackagedPdf>,
  createdAt: Date,
  limits = PACKAGE_LIMITS,
): AsyncGenerator<AsyncIterable<NamedFile>> {
  let next = await pdfs.next();
  async function* onePackage(): AsyncGenerator<NamedFile> {
    const listed = [];
    let bytes = 0;
    while (!next.done && listed.length < limits.documents) {
      const { id, name, pdf } = next.value;
      bytes += pdf.length;
      if (bytes > limits.bytes && listed.length > 0) break;
      listed.push({ id, name });
      yield { name, content: [pdf] };
      next = await pdfs.next();
    }
    yield { name: 'document.xml', content: [documentXml(listed, createdAt)] };
  }
  do yield onePackage();
  while (!next.done);
}
