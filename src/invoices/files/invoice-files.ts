import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { FILE_FORMATS, fileNameOf, type FileFormat } from '../../documents/file-format.js';
import type { Invoice } from '../../domain/invoice.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import { missingForXRechnung } from '../../domain/xrechnung.js';
import { unpack, type PackedFile } from './packed-file.js';
import { Renderer } from './renderer.js';

export interface InvoiceFile {
  name: string;
  contentType: string;
  bytes: Buffer;
  sha256: string;
}

const SELECT = `
  SELECT file.sha256, prefix.bytes AS prefix, prefix_sha256 AS "prefixSha256", rest_gzip AS "restGzip"
  FROM invoice_files file
  JOIN file_prefixes prefix ON prefix.tenant_id = file.tenant_id AND prefix.sha256 = prefix_sha256
  WHERE file.tenant_id = $1 AND position = $2 AND format = $3`;

const INSERT = `
  WITH prefix AS (INSERT INTO file_prefixes (tenant_id, sha256, bytes) VALUES ($1, $6, $7) ON CONFLICT DO NOTHING)
  INSERT INTO invoice_files (tenant_id, position, format, format_version, sha256, prefix_sha256, rest_gzip)
  VALUES ($1, $2, $3, $4, $5, $6, $8) ON CONFLICT DO NOTHING RETURNING sha256`;

/** A document's files. Each is rendered when it is first asked for, and is stored before anyone gets it. */
@Injectable()
export class InvoiceFiles {
  constructor(
    private readonly database: Database,
    private readonly renderer: Renderer,
  ) {}

  /** Throws `XRECHNUNG_INCOMPLETE` for an XRechnung that lacks data. Never call it inside a transaction. */
  async get(tenantId: string, invoice: Invoice, format: FileFormat): Promise<InvoiceFile> {
    const file = (await this.load(tenantId, invoice, format)) ?? (await this.create(tenantId, invoice, format));
    const { contentType } = FILE_FORMATS[format];
    return { name: fileNameOf(invoice, format), contentType, bytes: unpack(file), sha256: file.sha256 };
  }

  private async load(tenantId: string, { position }: Invoice, format: FileFormat): Promise<PackedFile | undefined> {
    const [file] = await this.database.query<PackedFile>(SELECT, [tenantId, position, format]);
    return file;
  }

  private async create(tenantId: string, invoice: Invoice, format: FileFormat): Promise<PackedFile> {
    const missing = format.startsWith('xrechnung') ? missingForXRechnung(invoice) : [];
    if (missing.length > 0) throw new RuleViolation('XRECHNUNG_INCOMPLETE', missing);

    const file = await this.renderer.file(tenantId, invoice, format);
    const key = [tenantId, invoice.position, format];
    const content = [FILE_FORMATS[format].version, file.sha256, file.prefixSha256, file.prefix, file.restGzip];
    const inserted = await this.database.query(INSERT, [...key, ...content]);
    if (inserted.length > 0) return file;
    // Another request was first, perhaps on another release. Its file is the one that counts.
    const winner = await this.load(tenantId, invoice, format);
    if (!winner) throw new Error(`The stored ${format} of ${invoice.number} has lost its prefix.`);
    return winner;
  }
}
