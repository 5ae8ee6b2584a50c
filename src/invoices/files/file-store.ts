import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import type { PackedFile } from './packed-file.js';

/** `position` is the document's. `format` is a `FileFormat`, or `reminder:` and the id of a reminder. */
export type FileKey = [tenantId: string, position: number, format: string];

const SELECT = `
  SELECT sha256, prefix_sha256 AS "prefixSha256", rest_gzip AS "restGzip",
    (SELECT bytes FROM file_prefixes WHERE tenant_id = $1 AND sha256 = file.prefix_sha256) AS prefix
  FROM invoice_files file WHERE tenant_id = $1 AND position = $2 AND format = $3`;

const INSERT = `
  WITH prefix AS (INSERT INTO file_prefixes (tenant_id, sha256, bytes) VALUES ($1, $6, $7) ON CONFLICT DO NOTHING)
  INSERT INTO invoice_files (tenant_id, position, format, format_version, sha256, prefix_sha256, rest_gzip)
  VALUES ($1, $2, $3, $4, $5, $6, $8) ON CONFLICT DO NOTHING RETURNING sha256`;

/** A file and its prefix are read and written in one statement each, since an export does so by the thousand. */
@Injectable()
export class FileStore {
  constructor(private readonly database: Database) {}

  /** The stored file. If there is none, the one that `render` makes is stored before anyone gets it. */
  async loadOrCreate(key: FileKey, version: string, render: () => Promise<PackedFile>): Promise<PackedFile> {
    const [stored] = await this.database.query<PackedFile>(SELECT, key);
    if (stored) return stored;
    const file = await render();
    const content = [version, file.sha256, file.prefixSha256, file.prefix, file.restGzip];
    const inserted = await this.database.query(INSERT, [...key, ...content]);
    // Else another request was first, perhaps on another release. Its file is the one that counts.
    return inserted.length > 0 ? file : this.loadOrCreate(key, version, render);
  }
}
