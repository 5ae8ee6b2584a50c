import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { MoreThan, Repository } from 'typeorm';
import type { Book } from '../books/book.js';
import { Books } from '../books/books.js';
import { Config } from '../config/config.js';
import { log } from '../config/log.js';
import { Database } from '../database/database.js';
import { newId } from '../database/ids.js';
import { withoutSorting } from '../database/without-sorting.js';
import { dayIn, type Day } from '../domain/calendar.js';
import type { InvoiceRequest } from '../domain/invoice-request.js';
import type { Caller } from '../http/caller.js';
import { notFound } from '../http/problem.js';
import { Chores } from '../operations/chores.js';
import { ExchangeRates } from '../vat/ecb/exchange-rates.js';
import { catchUp, issuePeriod, wasPerhapsLost } from './catch-up.js';
import { periodsOf, type Interval } from './periods.js';
import { checkSchedule } from './schedule-rules.js';
import type { ScheduleDto } from './schedule.dto.js';
import { ScheduleRow } from './schedule.entity.js';

export interface Schedule {
  name: string;
  every: Interval;
  startsOn: Day;
  endsOn?: Day;
  invoice: InvoiceRequest;
  /** The first day of the next period, unless it is over. */
  nextOn?: Day;
  invoicedThrough?: Day;
}

type Owner = Pick<Caller, 'tenantId' | 'correlationId'>;

const EVERY_MS = 2000;
const AT_ONCE = 100;

const DUE = `
  SELECT tenant_id AS "tenantId", name, invoice->>'currency' AS currency FROM schedules
  WHERE run_at <= now() AND (SELECT hold IS NULL FROM tenants WHERE id = tenant_id) ORDER BY run_at LIMIT (SELECT ${AT_ONCE})`;

function answerOf(row: ScheduleRow): Schedule {
  const { name, every, startsOn, endsOn, invoice, invoicedThrough } = row;
  const [next] = periodsOf(row, invoicedThrough);
  return {
    name,
    every,
    startsOn,
    endsOn: endsOn ?? undefined,
    invoice,
    nextOn: row.deleted ? undefined : next?.from,
    invoicedThrough: invoicedThrough ?? undefined,
  };
}

function existing(row: ScheduleRow | null): ScheduleRow {
  if (!row || row.deleted) throw notFound('schedule');
  return row;
}

/** Recurring invoices. A schedule changes only under the ledger lock, together with the invoices that it issues. */
@Injectable()
export class Schedules implements OnApplicationBootstrap, OnModuleDestroy {
  private isStopping = false;

  constructor(
    @InjectRepository(ScheduleRow) private readonly rows: Repository<ScheduleRow>,
    private readonly database: Database,
    private readonly books: Books,
    private readonly rates: ExchangeRates,
    private readonly chores: Chores,
    private readonly config: Config,
  ) {}

  onApplicationBootstrap(): void {
    if (!this.config.pauseOperations) this.chores.every(EVERY_MS, 'run schedules', () => this.runDue());
  }

  onModuleDestroy(): void {
    this.isStopping = true;
  }

  async list(tenantId: string, take: number, after = ''): Promise<Schedule[]> {
    const where = { tenantId, name: MoreThan(after), deleted: false };
    const rows = await withoutSorting(this.database, (manager) =>
      manager.find(ScheduleRow, { where, order: { name: 'ASC' }, take }),
    );
    return rows.map(answerOf);
  }

  async get(tenantId: string, name: string): Promise<Schedule> {
    return answerOf(existing(await this.rows.findOneBy({ tenantId, name })));
  }

  async put(caller: Caller, name: string, given: ScheduleDto): Promise<Schedule> {
    await this.prepareRate(given.invoice.currency);
    return this.change(caller, name, async (book, before) => {
      checkSchedule(given, before, book.tenant, book.today);
      const kept = { tenantId: caller.tenantId, name, invoicedThrough: before?.invoicedThrough ?? null };
      return answerOf(await moveOn(book, { ...kept, endsOn: null, runAt: null, deleted: false, ...given }));
    });
  }

  delete(caller: Caller, name: string): Promise<Schedule> {
    return this.change(caller, name, async (book, row) => {
      if (!row) throw notFound('schedule');
      return answerOf(await moveOn(book, { ...row, deleted: true }));
    });
  }

  /** For a period that was held back after a restore. */
  async release(caller: Caller, name: string, from: Day): Promise<Schedule> {
    await this.prepareRate((await this.get(caller.tenantId, name)).invoice.currency);
    return this.change(caller, name, async (book, row) => {
      const schedule = existing(row);
      const passed = periodsOf({ ...schedule, endsOn: schedule.invoicedThrough ?? '0' });
      const period = passed.find((one) => one.from === from);
      if (!period) throw notFound('period');
      if (wasPerhapsLost(book, period)) await issuePeriod(book, schedule, period);
      return answerOf(schedule);
    });
  }

  private async runDue(): Promise<void> {
    for (let more = true; more && !this.isStopping;) {
      const due = await this.rows.query<{ tenantId: string; name: string; currency?: string }[]>(DUE);
      more = due.length === AT_ONCE;
      const runs = due.map(async ({ tenantId, name, currency }) => {
        await this.prepareRate(currency);
        await this.change({ tenantId, correlationId: newId() }, name, async (book, row) => row && moveOn(book, row));
      });
      for (const run of await Promise.allSettled(runs)) {
        if (run.status === 'rejected') log.warn({ err: run.reason }, 'Could not run a schedule');
        more &&= run.status === 'fulfilled';
      }
    }
  }

  private prepareRate(currency?: string): Promise<void> {
    return this.rates.prepare(currency ?? 'EUR', dayIn('Europe/Berlin', Date.now()));
  }

  private change<Result>(
    { tenantId, correlationId }: Owner,
    name: string,
    work: (book: Book, row: ScheduleRow | null) => Promise<Result>,
  ): Promise<Result> {
    const decide = async (book: Book) => work(book, await book.manager.findOneBy(ScheduleRow, { tenantId, name }));
    return this.books.run(tenantId, { correlationId, plan: () => ({ bytes: 50_000, decide }) });
  }
}

async function moveOn(book: Book, schedule: ScheduleRow): Promise<ScheduleRow> {
  await catchUp(book, schedule);
  await book.manager.getRepository<object>(ScheduleRow).upsert(schedule, ['tenantId', 'name']);
  return schedule;
}
