import { availableParallelism } from 'node:os';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { LRUCache } from 'lru-cache';
import { Piscina } from 'piscina';
import { Repository } from 'typeorm';
import type { FileFormat } from '../../documents/file-format.js';
import { printableLogo } from '../../documents/logo.js';
import type { ReminderLetter } from '../../documents/reminder.js';
import type { Draft, Invoice } from '../../domain/invoice.js';
import { Logo } from '../../tenants/logo.entity.js';
import { AttachmentStore } from './attachments/attachment-store.js';
import { dropCopies, isLarge } from './large-files.js';
import type { PackedFile } from './packed-file.js';

/** One core is left for issuing. */
export const THREADS = Math.min(4, Math.max(1, availableParallelism() - 1));

/** Renders in worker threads, which start with the first file and end when none is asked for. */
@Injectable()
export class Renderer implements OnApplicationShutdown {
  private readonly pool = new Piscina({
    filename: new URL('render.worker.js', import.meta.url).href,
    minThreads: 0,
    maxThreads: THREADS,
    idleTimeout: 300_000,
    // When the cores are all busy, issuing goes first.
    niceIncrement: 10,
    // A thread that blocks between tasks never runs the callbacks that release pdfkit's streams.
    atomics: 'disabled',
    recordTiming: false,
    // By default a thread piles up hundreds of megabytes of garbage.
    resourceLimits: { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 192 },
  });

  private readonly logos = new LRUCache<string, Buffer, { tenantId: string; sha256: string }>({
    maxSize: 16 * 1024 * 1024,
    sizeCalculation: (logo) => logo.length,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context }) =>
      printableLogo((await this.uploads.findOneByOrFail(context)).bytes),
  });

  constructor(
    @InjectRepository(Logo) private readonly uploads: Repository<Logo>,
    private readonly attachments: AttachmentStore,
  ) {}

  async file(tenantId: string, invoice: Invoice, format: FileFormat): Promise<PackedFile> {
    const logo = format === 'pdf' ? await this.logoOf(tenantId, invoice) : undefined;
    const files = await this.attachments.filesOf(tenantId, invoice);
    const file: PackedFile = await this.pool.run({ invoice, format, logo, files }, { name: 'file' });
    if (isLarge(invoice)) dropCopies();
    return file;
  }

  async reminder(tenantId: string, letter: ReminderLetter): Promise<PackedFile> {
    return this.pool.run({ letter, logo: await this.logoOf(tenantId, letter) }, { name: 'reminder' });
  }

  async preview(tenantId: string, draft: Draft): Promise<Buffer> {
    const logo = await this.logoOf(tenantId, draft);
    return Buffer.from(await this.pool.run({ draft, logo }, { name: 'preview' }));
  }

  onApplicationShutdown(): Promise<void> {
    return this.pool.destroy();
  }

  private async logoOf(tenantId: string, { seller }: Pick<Draft, 'seller'>): Promise<Buffer | undefined> {
    const sha256 = seller.logoSha256;
    return sha256 ? this.logos.forceFetch(`${tenantId} ${sha256}`, { context: { tenantId, sha256 } }) : undefined;
  }
}
