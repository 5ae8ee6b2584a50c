import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { IsNull, JsonContains, Repository } from 'typeorm';
import { Attention } from '../../attention/attention.js';
import type { Book } from '../../books/book.js';
import { Books } from '../../books/books.js';
import { Config } from '../../config/config.js';
import { log } from '../../config/log.js';
import { newId } from '../../database/ids.js';
import { dayIn } from '../../domain/calendar.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import { Chores } from '../../operations/chores.js';
import { Tenant } from '../../tenants/tenant.entity.js';
import { receivablesIn } from '../standing.js';
import { dueReceivables } from './due-reminders.js';
import { mailAddressOf, remind } from './remind.action.js';
import { isDue } from './reminder-rules.js';

const NOT_SENT = 'remindersNotSent';
const EVERY_MS = 3000;
/** After looking at a tenant for a while, it is left alone this many times as long, or longer if there are many. */
const REST_FACTOR = 200;

const REMEDIES: Record<string, string> = {
  EMAIL_NOT_CONFIGURED: 'Set "email" in the settings.',
  EMAIL_ADDRESS_MISSING: 'Their invoices have no e-mail address. Write them by hand, and post their PDFs.',
  BASE_RATE_MISSING: "Add this half-year's base rate to reminders.baseRates in the settings.",
};

/** Mails the reminders that are due. One that cannot be mailed is not written, as it would raise the level unseen. */
@Injectable()
export class AutomaticReminders implements OnApplicationBootstrap, OnModuleDestroy {
  private resting = new Map<string, { until: number; settings: string }>();
  private isStopping = false;

  constructor(
    @InjectRepository(Tenant) private readonly tenants: Repository<Tenant>,
    private readonly books: Books,
    private readonly attention: Attention,
    private readonly chores: Chores,
    private readonly config: Config,
  ) {}

  onApplicationBootstrap(): void {
    if (!this.config.pauseOperations) this.chores.every(EVERY_MS, 'send reminders', () => this.sendAll());
  }

  onModuleDestroy(): void {
    this.isStopping = true;
  }

  private async sendAll(): Promise<void> {
    const all = await this.tenants.findBy({
      settings: JsonContains({ reminders: { automatic: true } }),
      hold: IsNull(),
    });
    const ids = new Set(all.map(({ id }) => id));
    for (const id of this.resting.keys().filter((known) => !ids.has(known))) {
      await this.attention.replace(id, NOT_SENT, []);
      this.resting.delete(id);
    }
    for (const tenant of all) {
      const [start, settings, rest] = [Date.now(), JSON.stringify(tenant.settings), this.resting.get(tenant.id)];
      if (this.isStopping || (rest && rest.until > start && rest.settings === settings)) continue;
      await this.send(tenant).catch((err: unknown) =>
        log.warn({ err, tenantId: tenant.id }, 'Could not send reminders'),
      );
      const pause = Math.min(3_600_000, Math.max(REST_FACTOR, 20 * all.length) * (Date.now() - start));
      this.resting.set(tenant.id, { until: start + pause, settings });
    }
  }

  private async send(tenant: Tenant): Promise<void> {
    const causes: string[] = [];
    const today = dayIn(tenant.settings.timeZone, Date.now());
    for await (const due of dueReceivables(this.tenants.manager, tenant, today)) {
      if (this.isStopping) return;
      const accounts = due.flatMap(({ account: { invoice } }) => {
        if (mailAddressOf(tenant, invoice)) return invoice.id;
        causes.push(tenant.settings.email ? 'EMAIL_ADDRESS_MISSING' : 'EMAIL_NOT_CONFIGURED');
        return [];
      });
      if (accounts.length === 0) continue;
      const plan = { accounts, bytes: 4000 * accounts.length, decide: (book: Book) => remindAll(book, accounts) };
      causes.push(...(await this.books.run(tenant.id, { correlationId: newId(), plan: () => plan })));
    }
    const matters = [...Map.groupBy(causes, (code) => code)].map(([code, { length: count }]) => ({
      kind: NOT_SENT,
      key: code,
      detail: `Reminders that are due cannot be mailed (${count}). ${REMEDIES[code]}`,
      subject: { count, code },
    }));
    await this.attention.replace(tenant.id, NOT_SENT, matters);
  }
}

/** Returns the codes of those that were refused. */
async function remindAll(book: Book, invoiceIds: string[]): Promise<string[]> {
  const { tenant, today } = book;
  const causes: string[] = [];
  for (const receivable of new Set((await receivablesIn(book, invoiceIds)).values())) {
    const to = mailAddressOf(tenant, receivable.account.invoice);
    try {
      if (to && tenant.settings.reminders?.automatic && isDue(receivable, tenant.settings, today))
        remind(book, receivable, today, to);
    } catch (error) {
      if (!(error instanceof RuleViolation)) throw error;
      causes.push(error.code);
    }
  }
  return causes;
}
