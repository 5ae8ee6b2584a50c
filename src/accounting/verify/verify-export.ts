import { CHAIN_FILES, EXPORT_FORMAT, invoiceOf, isListed, MANIFEST_FILE } from '../gobd/chain-files.js';
import { parseChainLine, paymentOf, type Manifest } from '../gobd/chain-files.js';
import { DOCUMENT_TABLES, inFormat, PAYMENT_TABLE } from '../gobd/gobd-tables.js';
import type { GobdTable, HashedInvoice, HashedPayment } from '../gobd/gobd-tables.js';
import { BEFORE_FIRST, ChainCheck } from './chain-check.js';
import { ExportArchive, UnreadableExport } from './export-archive.js';
import { Findings, type Chain } from './findings.js';
import { TableCheck } from './table-check.js';

export { UnreadableExport };

const LINKS_PER_PROGRESS = 1_000;

/** `done` and `total` count the links of both chains. */
export type OnProgress = (done: number, total: number) => void;
type ChainLine = ReturnType<typeof parseChainLine>;

class ExportCheck {
  private readonly findings = new Findings();
  /** Number and currency by document id. A payment's hash covers only the id. */
  private readonly documentNotes = new Map<string, string>();
  private readonly total: number;
  private done = 0;

  constructor(
    private readonly archive: ExportArchive,
    private readonly manifest: Manifest,
    private readonly onProgress: OnProgress,
  ) {
    const { documents, payments } = manifest;
    this.total =
      documents.last.position - documents.before.position + payments.last.position - payments.before.position;
  }

  async run() {
    const documents = await this.follow('documents', DOCUMENT_TABLES, (line) => this.readDocument(line));
    const payments = await this.follow('payments', [PAYMENT_TABLE], (line) => this.readPayment(line));
    this.onProgress(this.done, this.total);
    const { from, to, documents: documentChain, payments: paymentChain } = this.manifest;
    // Only the links inside the file are proven, so the head to compare is the last of those.
    const head = {
      ...documentChain.last,
      paymentPosition: paymentChain.last.position,
      paymentHash: paymentChain.last.hash,
    };
    return { ...this.findings.summary(), from, to, documents, payments, head };
  }

  private readDocument({ text, hash }: ChainLine): HashedInvoice {
    const invoice = invoiceOf(text, hash);
    this.documentNotes.set(invoice.id, [invoice.number, invoice.currency].join());
    return invoice;
  }

  private readPayment({ text, hash, notes }: ChainLine): HashedPayment {
    const [number = '', currency = ''] = notes;
    const payment = { ...paymentOf(text), hash, number, currency };
    const known = this.documentNotes.get(payment.invoiceId);
    if (known !== undefined && known !== notes.join()) {
      this.findings.add('payments', payment, 'TABLE_MISMATCH', 'Its document has another number or currency.');
    }
    return payment;
  }

  private async follow<Entry extends HashedInvoice | HashedPayment>(
    chain: Chain,
    tables: GobdTable<Entry>[],
    read: (line: ChainLine) => Entry,
  ): Promise<number> {
    const { before, last } = this.manifest[chain];
    const links = new ChainCheck(chain, this.findings, before.position === 0 ? BEFORE_FIRST : before);
    const checks = tables.map((table) => new TableCheck(this.archive, inFormat(this.manifest.format, table)));
    const compare = async (
      at: { position: number },
      step: (check: TableCheck<Entry>) => Promise<string | undefined>,
    ) => {
      for (const check of checks) {
        const difference = await step(check);
        if (difference) this.findings.add(chain, at, 'TABLE_MISMATCH', difference);
      }
    };

    await compare(before, (check) => check.heading());
    for await (const text of this.archive.lines(CHAIN_FILES[chain])) {
      const line = parseChainLine(text.replace(/\n$/, ''));
      const entry = read(line);
      links.add({ position: entry.position, hash: line.hash, number: entry.number }, line.text);
      if (isListed(this.manifest, entry)) await compare(entry, (check) => check.rows(entry));
      if (++this.done % LINKS_PER_PROGRESS === 0) this.onProgress(this.done, this.total);
    }
    await compare(last, (check) => check.end());
    links.end(last);
    return links.links;
  }
}

/**
 * Checks a GoBD export with nothing but the file: both chains, and that the tables say what the chains hold.
 * Throws `UnreadableExport` for a file that cannot be checked at all.
 */
export async function verifyExport(file: string, onProgress: OnProgress = () => {}) {
  let archive: ExportArchive | undefined;
  try {
    archive = await ExportArchive.open(file);
    const manifest = JSON.parse(await archive.text(MANIFEST_FILE)) as Manifest;
    if (![1, EXPORT_FORMAT].includes(manifest.format))
      throw new UnreadableExport(`Its format ${manifest.format} is unknown.`);
    return await new ExportCheck(archive, manifest, onProgress).run();
  } catch (cause) {
    throw new UnreadableExport(`${file} cannot be read as a GoBD export. ${(cause as Error).message}`, { cause });
  } finally {
    archive?.close();
  }
}
