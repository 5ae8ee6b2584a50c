import { openPromise, type Entry, type ZipFile } from 'yauzl';

/** The file is no GoBD export of this service, or cannot be read as one. */
export class UnreadableExport extends Error {}

/** Reads the text files of a ZIP line by line, several at once, without unpacking it. */
export class ExportArchive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  static async open(file: string): Promise<ExportArchive> {
    const zip = await openPromise(file, { lazyEntries: true, autoClose: false });
    const entries = new Map<string, Entry>();
    try {
      for await (const entry of zip.eachEntry()) {
        // Otherwise the check could read one of the two, and the auditor the other.
        if (entries.has(entry.fileName)) throw new UnreadableExport(`It holds ${entry.fileName} twice.`);
        entries.set(entry.fileName, entry);
      }
    } catch (error) {
      zip.close();
      throw error;
    }
    return new ExportArchive(zip, entries);
  }

  /** Each with its line feed. Only that ends a line: `readline` also splits at U+2028, which JSON leaves as it is. */
  async *lines(name: string): AsyncGenerator<string, undefined> {
    const entry = this.entries.get(name);
    if (!entry) throw new UnreadableExport(`It holds no ${name}.`);
    const stream = await this.zip.openReadStreamPromise(entry);
    let rest = '';
    for await (const chunk of stream.setEncoding('utf8')) {
      const [first = '', ...more] = (chunk as string).split('\n');
      rest += first;
      for (const line of more) {
        yield `${rest}\n`;
        rest = line;
      }
    }
    if (rest !== '') yield rest;
  }

  async text(name: string): Promise<string> {
    let text = '';
    for await (const line of this.lines(name)) text += line;
    return text;
  }

  close(): void {
    this.zip.close();
  }
}
