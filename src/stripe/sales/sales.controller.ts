import { Controller, Get, Param, Post } from '@nestjs/common';
import { isUUID } from 'class-validator';
import { LessThan, type EntityManager } from 'typeorm';
import { MAX } from 'uuid';
import { Database } from '../../database/database.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { Endpoint, ISSUERS, ROLES } from '../../http/endpoint.js';
import { BodyInput, QueryInput } from '../../http/input/input.js';
import { idCursor, pageOf, rowsFor, type Page } from '../../http/page.js';
import { notFound } from '../../http/problem.js';
import type { Book } from '../../books/book.js';
import { Books } from '../../books/books.js';
import { anchorOfKey } from '../api/anchor.js';
import { saleWork } from '../work/work.js';
import { noteDismissal, noteRetry } from './decisions.js';
import { saleAnswerOf, type SaleAnswer } from './sale-answer.js';
import { SaleRecord, statusOf } from './sale-record.entity.js';
import { findKnownSale } from './sale-records.js';
import { RetryDto, SalesQuery } from './sales.dto.js';

export interface SalePage extends Page<SaleAnswer> {}

/** The sale as it is now, and the operation that will look at it again. */
export interface DecidedSale extends SaleAnswer {
  operationId: string;
}

@Controller('v1/stripe/sales')
export class SalesController {
  constructor(
    private readonly database: Database,
    private readonly books: Books,
  ) {}

  @Get()
  @Endpoint({ summary: "List Stripe's sales, newest first", access: ROLES, query: SalesQuery, answer: 'SalePage' })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: SalesQuery): Promise<SalePage> {
    const { status } = query;
    const records = await this.database.manager.find(SaleRecord, {
      where: { tenantId, id: LessThan(idCursor(query) ?? MAX), ...(status && { status }) },
      order: { id: 'DESC' },
      take: rowsFor(query),
    });
    return pageOf(await this.answersOf(records), query, ({ id }) => id);
  }

  @Get(':id')
  @Endpoint({ summary: "Read a sale, by its id or by any of Stripe's", access: ROLES, answer: 'SaleAnswer' })
  async get(@CurrentCaller() { tenantId }: Caller, @Param('id') id: string): Promise<SaleAnswer> {
    const [answer] = await this.answersOf([await recordNamed(this.database.manager, tenantId, id)]);
    return answer!;
  }

  @Post(':id/retry')
  @Endpoint({
    summary: 'Look at a sale again, with what it was missing',
    access: ISSUERS,
    body: RetryDto,
    status: 202,
    answer: 'DecidedSale',
    problems: { 422: ['RULE_VIOLATION'] },
  })
  retry(@CurrentCaller() caller: Caller, @Param('id') id: string, @BodyInput() body: RetryDto): Promise<DecidedSale> {
    return this.decide(caller, id, (book, record) => noteRetry(book, record, body));
  }

  @Post(':id/dismiss')
  @Endpoint({ summary: 'Take a sale off the attention list', access: ISSUERS, answer: 'DecidedSale' })
  dismiss(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<DecidedSale> {
    return this.decide(caller, id, noteDismissal);
  }

  /** Under the ledger lock, so that a dismissed sale cannot be invoiced at the same moment. */
  private async decide(caller: Caller, id: string, note: (book: Book, record: SaleRecord) => Promise<void>) {
    const { tenantId, correlationId } = caller;
    const run = async (book: Book) => {
      const record = await recordNamed(book.manager, tenantId, id);
      await note(book, record);
      const work = saleWork(anchorOfKey(record.key), correlationId);
      book.enqueue(work);
      const { decisions, findings } = record;
      await book.manager.update(SaleRecord, record.id, { decisions, findings, status: statusOf(record) });
      return work.id;
    };
    const operationId = await this.books.run(tenantId, { correlationId, plan: () => ({ decide: run }) });
    return { ...(await this.get(caller, id)), operationId };
  }

  private async answersOf(records: SaleRecord[]): Promise<SaleAnswer[]> {
    const invoices = await this.database.query<{ id: string; number: string }>(
      'SELECT id, number FROM invoices WHERE id = ANY($1)',
      [records.flatMap(({ invoiceId }) => invoiceId ?? [])],
    );
    const numbers = new Map(invoices.map(({ id, number }) => [id, number]));
    return records.map((record) => saleAnswerOf(record, numbers.get(record.invoiceId ?? '')));
  }
}

async function recordNamed(manager: EntityManager, tenantId: string, id: string): Promise<SaleRecord> {
  const record = isUUID(id, 'loose')
    ? await manager.findOneBy(SaleRecord, { tenantId, id })
    : /^\w+$/.test(id) && (await findKnownSale(manager, tenantId, [id])).records[0];
  if (!record) throw notFound('sale');
  return record;
}
