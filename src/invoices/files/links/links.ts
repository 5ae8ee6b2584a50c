import { hash, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { isUUID } from 'class-validator';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { LessThan, Repository } from 'typeorm';
import { MAX } from 'uuid';
import { resolveInvoiceId } from '../../../books/accounts.js';
import { newId } from '../../../database/ids.js';
import { notFound } from '../../../http/problem.js';
import { PublicUrl } from '../../../http/public-url.js';
import { limited } from '../../../tenants/rate-limits.js';
import { InvoiceFiles, type InvoiceFile } from '../invoice-files.js';
import { LinkRow } from './link.entity.js';

export interface Link {
  id: string;
  createdAt: Date;
  expiresAt?: Date;
}

export interface NewLink extends Link {
  /** Shown only now: the service keeps its hash. */
  url: string;
}

const PER_MINUTE = { points: 30, duration: 60 };

/** Links that open one document's PDF without a key. */
@Injectable()
export class Links {
  private readonly requests = new RateLimiterMemory(PER_MINUTE);

  constructor(
    @InjectRepository(LinkRow) private readonly rows: Repository<LinkRow>,
    private readonly files: InvoiceFiles,
    private readonly publicUrl: PublicUrl,
  ) {}

  async create(tenantId: string, idOrNumber: string, expiresAt?: string): Promise<NewLink> {
    const token = randomBytes(32).toString('base64url');
    const row: LinkRow = {
      invoiceId: await resolveInvoiceId(this.rows.manager, tenantId, idOrNumber),
      id: newId(),
      tenantId,
      createdAt: new Date(),
      expiresAt: expiresAt ? new Date(expiresAt) : null,
      tokenSha256: hash('sha256', token),
    };
    await this.rows.insert(row);
    return { ...linkOf(row), url: this.publicUrl.of(`/v1/links/${token}`) };
  }

  /** Newest first. */
  async list(tenantId: string, idOrNumber: string, take: number, before: string = MAX): Promise<Link[]> {
    const invoiceId = await resolveInvoiceId(this.rows.manager, tenantId, idOrNumber);
    const rows = await this.rows.find({ where: { invoiceId, id: LessThan(before) }, order: { id: 'DESC' }, take });
    return rows.map(linkOf);
  }

  async delete(tenantId: string, idOrNumber: string, id: string): Promise<void> {
    const invoiceId = await resolveInvoiceId(this.rows.manager, tenantId, idOrNumber);
    if (!isUUID(id, 'loose') || !(await this.rows.delete({ invoiceId, id })).affected) throw notFound('link');
  }

  /** Wrong tokens count by address and right ones by link, so that a guesser cannot lock out a buyer behind one proxy. */
  async open(token: string, address: string): Promise<InvoiceFile> {
    const row = await this.rows.findOneBy({ tokenSha256: hash('sha256', token) });
    const works = row && (!row.expiresAt || row.expiresAt > new Date());
    await this.requests.consume(works ? row.id : address).catch((state: RateLimiterRes) => {
      throw limited('Too many requests for links. Try again in a minute.', state);
    });
    if (!works) throw notFound('link');
    return this.files.download(row.tenantId, row.invoiceId, 'pdf');
  }
}

function linkOf({ id, createdAt, expiresAt }: LinkRow): Link {
  return { id, createdAt, expiresAt: expiresAt ?? undefined };
}
