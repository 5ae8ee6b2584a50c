import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { isUUID } from 'class-validator';
import { LessThan, Repository } from 'typeorm';
import { MAX } from 'uuid';
import { Attention } from '../../attention/attention.js';
import type { Book } from '../../books/book.js';
import { Books } from '../../books/books.js';
import { Database } from '../../database/database.js';
import { withoutSorting } from '../../database/without-sorting.js';
import type { Caller } from '../../http/caller.js';
import { notFound } from '../../http/problem.js';
import { Connections } from '../connection/connections.js';
import type { RetryDto } from '../routes/sales.dto.js';
import { saleWork } from '../work/work.js';
import { noteDismissal, noteRetry } from './decisions.js';
import { saleAnswerOf, STUCK_SALE, type SaleAnswer } from './sale-answer.js';
import { SALE_STATUSES, SaleRecord, statusOf, type SaleStatus } from './sale-record.entity.js';
import { findSale } from './sale-records.js';

/** The sale as it is now, and the operation that will look at it again. */
export interface DecidedSale extends SaleAnswer {
  operationId: string;
}

/** What is known of the sources' sales, and what people decide about them. */
@Injectable()
export class SalesService {
  constructor(
    @InjectRepository(SaleRecord) private readonly records: Repository<SaleRecord>,
    private readonly database: Database,
    private readonly books: Books,
    private readonly connections: Connections,
    attention: Attention,
  ) {
    attention.onDismiss.set(STUCK_SALE, (caller, { key, subject }) => this.dismiss(caller, `${subject.source}`, key));
  }

  /** Newest first. The index is by status, so each is read by itself. */
  async list(tenantId: string, source: string, only: SaleStatus | undefined, take: number, before: string = MAX) {
    const found: SaleRecord[] = [];
    await withoutSorting(this.database, async (manager) => {
      for (const status of only ? [only] : SALE_STATUSES) {
        const where = { tenantId, source, status, id: LessThan(before) };
        found.push(...(await manager.find(SaleRecord, { where, order: { id: 'DESC' }, take })));
      }
    });
    return this.answersOf(found.sort((one, other) => (one.id < other.id ? 1 : -1)).slice(0, take));
  }

  async get(tenantId: string, source: string, id: string): Promise<SaleAnswer> {
    return (await this.answersOf([await this.named(tenantId, source, id)]))[0]!;
  }

  retry(caller: Caller, source: string, id: string, given: RetryDto): Promise<DecidedSale> {
    return this.decide(caller, source, id, (book, record) => noteRetry(book, record, given));
  }

  dismiss(caller: Caller, source: string, id: string): Promise<DecidedSale> {
    return this.decide(caller, source, id, noteDismissal);
  }

  /** Under the ledger lock, so that a dismissed sale cannot be invoiced at the same moment. */
  private async decide(caller: Caller, source: string, id: string, note: typeof noteDismissal) {
    const { tenantId, correlationId } = caller;
    const decide = async (book: Book) => {
      await book.flush();
      const record = await this.named(tenantId, source, id, book.manager);
      await note(book, record);
      const work = saleWork(source, { id: record.key, isForced: true }, correlationId);
      book.enqueue(work);
      const { decisions, findings } = record;
      const status = statusOf(record);
      if (status !== 'needsAttention') book.settle(STUCK_SALE, record.id);
      await book.manager.update(SaleRecord, record.id, { decisions, findings, status });
      return work.id;
    };
    const operationId = await this.books.run(tenantId, { correlationId, plan: () => ({ decide }) });
    return { ...(await this.get(tenantId, source, id)), operationId };
  }

  private async named(tenantId: string, source: string, id: string, manager = this.records.manager) {
    const record = isUUID(id, 'loose')
      ? await manager.findOneBy(SaleRecord, { id })
      : /^[\w:]+$/.test(id) && (await findSale(manager, { tenantId, source }, id)).records[0];
    if (!record || record.tenantId !== tenantId || record.source !== source) throw notFound('sale');
    return record;
  }

  private async answersOf(records: SaleRecord[]): Promise<SaleAnswer[]> {
    const invoices = await this.records.manager.query<{ id: string; number: string }[]>(
      `SELECT found.* FROM unnest($1::uuid[]) AS wanted,
         LATERAL (SELECT id, number FROM invoices WHERE id = wanted LIMIT 1) AS found`,
      [records.flatMap(({ invoiceId }) => invoiceId ?? [])],
    );
    const numbers = new Map(invoices.map(({ id, number }) => [id, number]));
    const titleOf = ({ source }: SaleRecord) => this.connections.sources.get(source)!.spec.title;
    return records.map((record) => saleAnswerOf(record, titleOf(record), numbers.get(record.invoiceId ?? '')));
  }
}
