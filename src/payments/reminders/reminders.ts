import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { In, Repository } from 'typeorm';
import { resolveInvoiceId } from '../../books/accounts.js';
import { Mailer } from '../../delivery/mail/mailer.js';
import { dayIn, type Day } from '../../domain/calendar.js';
import type { Caller } from '../../http/caller.js';
import { notFound } from '../../http/problem.js';
import { InvoiceFiles, type InvoiceFile } from '../../invoices/files/invoice-files.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { loadReceivables } from '../load-receivables.js';
import type { Receivable } from '../standing.js';
import { dueReceivables } from './due-reminders.js';
import { REMINDER, reminderOf, type Reminder } from './remind.action.js';
import { reminderMailOf } from './reminder-mail.js';
import { holdOn, isPaused } from './reminder-rules.js';
import { ReminderPause, ReminderRow } from './reminder.entity.js';

export interface InvoiceReminders {
  data: Reminder[];
  paused: boolean;
  /** The pause's last day, if it has one. */
  pausedUntil?: Day;
}

const ENDLESS = 'infinity';

@Injectable()
export class Reminders {
  constructor(
    @InjectRepository(ReminderRow) private readonly rows: Repository<ReminderRow>,
    @InjectRepository(ReminderPause) private readonly pauses: Repository<ReminderPause>,
    private readonly tenants: TenantsService,
    private readonly files: InvoiceFiles,
    mailer: Mailer,
  ) {
    mailer.letters.set(REMINDER, async (tenantId, id) => {
      const { letter, receivable } = await this.letter(tenantId, id);
      const { timeZone } = (await tenants.get(tenantId)).settings;
      // A mail can wait for days, and the money may have come since.
      if (holdOn(receivable, dayIn(timeZone, Date.now()))) return undefined;
      return { ...reminderMailOf(letter), files: [await files.reminder(tenantId, letter)] };
    });
  }

  async due({ tenantId, timeZone }: Caller, take: number, afterPlace?: number): Promise<Receivable[]> {
    const [tenant, found] = [await this.tenants.get(tenantId), [] as Receivable[]];
    for await (const some of dueReceivables(this.rows.manager, tenant, dayIn(timeZone, Date.now()), afterPlace)) {
      if (found.push(...some) >= take) break;
    }
    return found;
  }

  async ofInvoice({ tenantId, timeZone }: Caller, idOrNumber: string): Promise<InvoiceReminders> {
    const receivable = await this.receivable(tenantId, idOrNumber);
    const data: Reminder[] = [];
    for (const { invoice } of receivable.succession) {
      const rows = await this.rows.find({ where: { invoiceId: invoice.id }, order: { level: 'ASC' } });
      data.push(...rows.map(({ id, letter }) => reminderOf(id, invoice, letter)));
    }
    const paused = isPaused(receivable, dayIn(timeZone, Date.now()));
    return {
      data,
      paused,
      pausedUntil: paused && receivable.pausedUntil !== ENDLESS ? receivable.pausedUntil! : undefined,
    };
  }

  async pause(caller: Caller, idOrNumber: string, until: Day = ENDLESS): Promise<InvoiceReminders> {
    const { account } = await this.receivable(caller.tenantId, idOrNumber);
    await this.pauses.upsert({ tenantId: caller.tenantId, invoiceId: account.invoice.id, until }, ['invoiceId']);
    return this.ofInvoice(caller, idOrNumber);
  }

  async resume(caller: Caller, idOrNumber: string): Promise<InvoiceReminders> {
    const { succession } = await this.receivable(caller.tenantId, idOrNumber);
    await this.pauses.delete({ invoiceId: In(succession.map(({ invoice }) => invoice.id)) });
    return this.ofInvoice(caller, idOrNumber);
  }

  async pdf(tenantId: string, id: string): Promise<InvoiceFile> {
    return this.files.reminder(tenantId, (await this.letter(tenantId, id)).letter);
  }

  private async letter(tenantId: string, id: string) {
    const row = await this.rows.findOneBy({ tenantId, id });
    if (!row) throw notFound('reminder');
    const receivable = await this.receivable(tenantId, row.invoiceId);
    const { invoice } = receivable.succession.find((account) => account.invoice.id === row.invoiceId)!;
    return { receivable, letter: { ...row.letter, id, invoice, createdAt: row.createdAt.toISOString() } };
  }

  private async receivable(tenantId: string, idOrNumber: string): Promise<Receivable> {
    const { manager } = this.rows;
    return (await loadReceivables(manager, tenantId, [await resolveInvoiceId(manager, tenantId, idOrNumber)]))[0]!;
  }
}
