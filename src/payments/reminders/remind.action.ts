import { IsOptional } from 'class-validator';
import type { Book } from '../../books/book.js';
import type { KeyedAction } from '../../books/keyed/keyed-action.js';
import { newId } from '../../database/ids.js';
import type { Table } from '../../database/writes.js';
import { addresseeOf, queueMail } from '../../delivery/mail/queue-mail.js';
import type { Day } from '../../domain/calendar.js';
import type { Invoice } from '../../domain/invoice.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import { RULE_VIOLATION } from '../../domain/total-rules.js';
import { day } from '../../http/input/day-form.js';
import { Field } from '../../http/input/field.js';
import { KeyedDto } from '../../idempotency/key.js';
import type { IdempotencyFlags } from '../../idempotency/replies.js';
import type { Tenant } from '../../tenants/tenant.entity.js';
import { receivablesIn, type Receivable } from '../standing.js';
import { demandOf, OBSTACLES, obstacleTo, type Demand } from './reminder-rules.js';

export const REMINDER = 'reminder';

export interface Reminder {
  id: string;
  invoiceId: string;
  number: string;
  level: number;
  issueDate: Day;
  payBy: Day;
  currency: string;
  openCents: number;
  /** Of all levels so far, with the flat fee. */
  feeCents: number;
  interestCents: number;
  totalCents: number;
}

export interface ReminderAnswer extends Reminder, IdempotencyFlags {}

export function reminderOf(id: string, { id: invoiceId, number, currency }: Invoice, demand: Demand): Reminder {
  const { level, issueDate, payBy, openCents, interestCents } = demand;
  const feeCents = demand.feeCents + (demand.flatFeeCents ?? 0);
  const totalCents = openCents + feeCents + interestCents;
  return { id, invoiceId, number, level, issueDate, payBy, currency, openCents, feeCents, interestCents, totalCents };
}

const REMINDERS: Table<Reminder & { demand: Demand; createdAt: string }> = {
  name: 'reminders',
  columns: {
    id: ['uuid', (row) => row.id],
    invoice_id: ['uuid', (row) => row.invoiceId],
    open_cents: ['bigint', (row) => row.openCents],
    fee_cents: ['bigint', (row) => row.feeCents],
    interest_cents: ['bigint', (row) => row.interestCents],
    created_at: ['timestamptz', (row) => row.createdAt],
    issue_date: ['date', (row) => row.issueDate],
    level: ['integer', (row) => row.level],
    letter: ['json', (row) => JSON.stringify(row.demand)],
  },
};

export function mailAddressOf(tenant: Tenant, { recipient }: Invoice): string | undefined {
  return tenant.settings.email && recipient.email && addresseeOf(tenant, recipient.email);
}

/** Writes the next reminder, and mails it if `to` is given. It throws before it writes. */
export function remind(book: Book, receivable: Receivable, issueDate: Day, to?: string): Reminder {
  const { invoice } = receivable.account;
  const demand = demandOf(receivable, book.tenant.settings, issueDate);
  const reminder = reminderOf(newId(), invoice, demand);
  book.insert(REMINDERS, [{ ...reminder, demand, createdAt: book.now }]);
  if (to) queueMail(book, invoice.id, to, book.correlationId, { kind: REMINDER, id: reminder.id });
  return reminder;
}

class RemindDto extends KeyedDto {
  @Field(day, 'Today, unless given.') @IsOptional() issueDate?: Day;
}

export const REMIND: KeyedAction<RemindDto> = {
  name: REMINDER,
  dto: RemindDto,
  plan(request, { tenant, today, invoiceId }) {
    const { issueDate = today } = request;
    if (issueDate > today) {
      throw new RuleViolation(RULE_VIOLATION, [{ path: 'issueDate', message: `It is after today, ${today}.` }]);
    }
    return {
      async decide(book) {
        const receivable = (await receivablesIn(book, [invoiceId])).get(invoiceId)!;
        const obstacle = obstacleTo(receivable, tenant.settings, issueDate, today);
        if (obstacle) throw new RuleViolation(obstacle, [{ path: '', message: OBSTACLES[obstacle] }]);
        const { invoice } = receivable.account;
        const mails = tenant.settings.email?.automatic || tenant.settings.reminders?.automatic;
        const answer = remind(book, receivable, issueDate, mails ? mailAddressOf(tenant, invoice) : undefined);
        return { invoiceId: invoice.id, answer };
      },
    };
  },
};
