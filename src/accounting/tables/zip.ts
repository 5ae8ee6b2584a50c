import { Readable } from 'node:stream';
import ZipStream from 'zip-stream';

export type Content = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

export interface NamedFile {
  name: string;
  content: Content;
}

/** A streamed ZIP (ZIP64 where needed). It asks for the next file only once the one before is written. */
export async function* toZip(files: AsyncIterable<NamedFile> | Iterable<NamedFile>): AsyncGenerator<Uint8Array> {
  const zip = new ZipStream();
  let source: Readable | undefined;
  async function fill() {
    for await (const { name, content } of files) {
      if (zip.destroyed) return;
      await new Promise((resolve, reject) => {
        source = Readable.from(content, { objectMode: false }).once('error', reject);
        zip.entry(source, { name }, (error) => (error ? reject(error) : resolve(undefined)));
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
