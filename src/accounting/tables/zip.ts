import { Readable } from 'node:stream';
import ZipStream from 'zip-stream';

export type Content = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

export interface NamedFile {
  name: string;
  content: Content;
}

/** One that is in memory whole. */
export interface SmallFile {
  name: string;
  bytes: Buffer;
}

export type ZipEntry = NamedFile | SmallFile;

/** A streamed ZIP (ZIP64 where needed). It asks for the next file only once the one before is written. */
export async function* toZip(files: AsyncIterable<ZipEntry> | Iterable<ZipEntry>): AsyncGenerator<Uint8Array> {
  const zip = new ZipStream();
  let source: Readable | undefined;
  async function fill() {
    for await (const file of files) {
      if (zip.destroyed) return;
      const { name } = file;
      await new Promise((resolve, reject) => {
        const done = (error: unknown) => (error ? reject(error) : resolve(undefined));
        // A PDF is compressed already.
        if ('bytes' in file) return zip.entry(file.bytes, { name, store: name.endsWith('.pdf') }, done);
        source = Readable.from(file.content, { objectMode: false }).once('error', reject);
        return zip.entry(source, { name }, done);
      });
    }
    zip.finalize();
  }
  fill().catch((error: Error) => zip.destroy(error));
  try {
    yield* zip as AsyncIterable<Uint8Array>;
  } finally {
    source?.destroy();
  }
}
