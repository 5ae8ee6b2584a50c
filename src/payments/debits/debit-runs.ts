import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { LessThan, Repository, type EntityManager } from 'typeorm';
import { MAX } from 'uuid';
import type { Book } from '../../books/book.js';
import { Books } from '../../books/books.js';
import { Database } from '../../database/database.js';
import { withoutSorting } from '../../database/without-sorting.js';
import type { Day } from '../../domain/calendar.js';
import { sumOf } from '../../domain/money.js';
import type { Caller } from '../../http/caller.js';
import { notFound, Problem } from '../../http/problem.js';
import { loadReceivables } from '../load-receivables.js';
import { debitOf } from './collect.action.js';
import { DEBIT_QUEUE, isCollectable, queuedInvoiceIds, queueMandatedInvoices } from './debit-queue.js';
import { DebitRunRow, runOf, type DebitRun } from './debit-run.entity.js';
import { Debit, type DebitStatus } from './debit.entity.js';
import { pain008 } from './pain-008.js';

export interface DebitLine {
  invoiceId: string;
  number: string;
  debtorName: string;
  iban: string;
  mandateId: string;
  amountCents: number;
}

export interface Collectable {
  count: number;
  sumCents: number;
  data: (DebitLine & { dueDate?: Day })[];
}

export interface DebitRunDetails extends DebitRun {
  debits: (DebitLine & { status: DebitStatus })[];
}

function lineOf({ invoiceId, number, debtor, amountCents }: Omit<Debit, 'id' | 'runId'>): DebitLine {
  return { invoiceId, number, debtorName: debtor.name, iban: debtor.iban, mandateId: debtor.mandateId, amountCents };
}

async function loadRun(manager: EntityManager, tenantId: string, id: string) {
  const run = await manager.findOneBy(DebitRunRow, { tenantId, id });
  if (!run) throw notFound('direct debit run');
  return { run, debits: await manager.find(Debit, { where: { runId: id }, order: { position: 'ASC' } }) };
}

@Injectable()
export class DebitRuns {
  constructor(
    @InjectRepository(DebitRunRow) private readonly runs: Repository<DebitRunRow>,
    private readonly database: Database,
    private readonly books: Books,
  ) {
    books.listeners.push(queueMandatedInvoices);
  }

  async collectable(tenantId: string, collectOn: Day): Promise<Collectable> {
    const { manager } = this.runs;
    const queued = await loadReceivables(manager, tenantId, await queuedInvoiceIds(manager, tenantId, collectOn));
    const data = queued
      .filter((receivable) => isCollectable(receivable, collectOn))
      .map((receivable) => ({
        ...lineOf(debitOf(receivable, collectOn)),
        dueDate: receivable.account.invoice.dueDate,
      }));
    return { count: data.length, sumCents: sumOf(data, ({ amountCents }) => amountCents), data };
  }

  async list(tenantId: string, take: number, before: string = MAX): Promise<DebitRun[]> {
    const where = { tenantId, id: LessThan(before) };
    const runs = await withoutSorting(this.database, (manager) =>
      manager.find(DebitRunRow, { where, order: { id: 'DESC' }, take }),
    );
    return runs.map(runOf);
  }

  async get(tenantId: string, id: string): Promise<DebitRunDetails> {
    const { run, debits } = await loadRun(this.runs.manager, tenantId, id);
    return { ...runOf(run), debits: debits.map((debit) => ({ ...lineOf(debit), status: debit.status })) };
  }

  async xml(tenantId: string, id: string): Promise<string> {
    const { run, debits } = await loadRun(this.runs.manager, tenantId, id);
    if (run.cancelledAt)
      throw new Problem(409, 'RUN_CANCELLED', 'The run is cancelled, so its file must not go to the bank.');
    return pain008(run, debits);
  }

  cancel({ tenantId, correlationId }: Caller, id: string): Promise<DebitRun> {
    return this.books.run(tenantId, { correlationId, plan: () => ({ decide: (book) => cancelRun(book, id) }) });
  }
}

async function cancelRun(book: Book, id: string): Promise<DebitRun> {
  await book.flush();
  const { manager, tenant } = book;
  const { run, debits } = await loadRun(manager, tenant.id, id);
  if (run.cancelledAt) return runOf(run);
  if (debits.some(({ status }) => status !== 'pending')) {
    throw new Problem(409, 'RUN_COLLECTED', 'A bank statement shows that this run has reached the bank.');
  }
  const cancelledAt = new Date(book.now);
  book.insert(
    DEBIT_QUEUE,
    debits.map(({ position }) => position),
  );
  await manager.update(Debit, { runId: id }, { status: 'cancelled' });
  await manager.update(DebitRunRow, { tenantId: tenant.id, id }, { cancelledAt });
  return runOf({ ...run, cancelledAt });
}
