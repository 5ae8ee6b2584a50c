import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import type { AttachedFiles } from '../../../documents/attached-files.js';
import type { Particulars } from '../../../domain/particulars.js';
import { AttachmentRow } from './attachment.entity.js';

const PIECE = 512 * 1024;

/** The bytes of attachments, each once per tenant. */
@Injectable()
export class AttachmentStore {
  constructor(@InjectRepository(AttachmentRow) private readonly rows: Repository<AttachmentRow>) {}

  /** Keeps a file for one more request, and says its size. Without `bytes` it must be stored already. */
  async hold(tenantId: string, sha256: string, bytes?: Buffer): Promise<number | undefined> {
    const { raw } = await this.rows
      .createQueryBuilder()
      .update()
      .set({ uses: () => 'uses + 1' })
      .where({ tenantId, sha256 })
      .returning('length(bytes) AS size')
      .execute();
    const [known] = raw as { size: number }[];
    if (known || !bytes) return known?.size;
    await this.rows.query(
      'INSERT INTO attachments VALUES ($1, $2, 1, $3) ON CONFLICT (tenant_id, sha256) DO UPDATE SET uses = attachments.uses + 1',
      [tenantId, sha256, bytes],
    );
    return bytes.length;
  }

  /** For a request that held a file and is known to have made nothing. */
  async release(tenantId: string, sha256: string): Promise<void> {
    await this.rows.decrement({ tenantId, sha256 }, 'uses', 1);
    await this.rows.delete({ tenantId, sha256, uses: 0 });
  }

  async filesOf(tenantId: string, { attachments = [] }: Particulars): Promise<AttachedFiles> {
    const files = new Map<string, Uint8Array>();
    for (const { sha256, sizeBytes = 0 } of attachments) {
      if (!sha256) continue;
      const bytes = await this.read(tenantId, sha256, sizeBytes);
      if (hash('sha256', bytes) !== sha256) throw new Error(`The attachment ${sha256} no longer has its hash.`);
      files.set(sha256, bytes);
    }
    return files;
  }

  /** In pieces, since the driver needs six times the size of what it reads. A thread can share the result. */
  private async read(tenantId: string, sha256: string, size: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(new SharedArrayBuffer(size));
    for (let at = 0; at < size; at += PIECE) {
      const row = await this.rows
        .createQueryBuilder()
        .select('substr(bytes, :from, :length)', 'piece')
        .where({ tenantId, sha256 })
        .setParameters({ from: at + 1, length: PIECE })
        .getRawOne<{ piece: Buffer }>();
      bytes.set(row?.piece ?? [], at);
    }
    return bytes;
  }
}
