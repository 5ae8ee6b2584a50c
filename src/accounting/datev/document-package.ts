import { toXml } from '../tables/xml.js';
import { toZip, type SmallFile, type ZipEntry } from '../tables/zip.js';

const NAMESPACE = 'http://xml.datev.de/bedi/tps/document/v06.0';
const PACKAGE_LIMITS = { documents: 4_999, bytes: 460_000_000 };

interface PackagedPdf extends SmallFile {
  /** The GUID by which the Buchungsstapel links to it. */
  id: string;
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
 * What goes into the ZIP: the files of one package if DATEV takes that, else one ZIP for each package.
 * `read` starts at the first of the `count` PDFs each time.
 */
export async function* packageEntries(
  read: () => AsyncGenerator<PackagedPdf>,
  count: number,
  stem: string,
  limits = PACKAGE_LIMITS,
): AsyncGenerator<ZipEntry> {
  // A PDF's size is known only once it is rendered.
  let size = 0;
  if (count <= limits.documents) for await (const { bytes } of read()) size += bytes.length;
  const isOne = count <= limits.documents && size <= limits.bytes;

  const pdfs = read();
  let next = await pdfs.next();
  async function* nextPackage(): AsyncGenerator<ZipEntry> {
    const listed = [];
    let room = limits.bytes;
    while (!next.done && listed.length < limits.documents) {
      const { id, name, bytes } = next.value;
      room -= bytes.length;
      if (room < 0 && listed.length > 0) break;
      listed.push({ id, name });
      yield { name, bytes };
      next = await pdfs.next();
    }
    // DATEV refuses an index without a document.
    if (listed.length > 0) yield { name: 'document.xml', content: [documentXml(listed, new Date())] };
  }
  if (isOne) return yield* nextPackage();
  for (let part = 1; !next.done; part++) yield { name: `${stem}_${part}.zip`, content: toZip(nextPackage()) };
}
