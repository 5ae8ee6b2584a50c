import type { Book } from '../books/book.js';
import type { Period } from '../domain/calendar.js';
import { refusalOf } from '../http/problem.js';
import { ISSUE_INVOICE } from '../invoices/issue-invoice.action.js';
import { issueSale } from '../invoices/issue-sale.js';
import { mayBeLost } from '../tenants/hold.js';
import { periodsOf, startOf } from './periods.js';
import { draftFor } from './schedule-rules.js';
import type { ScheduleRow } from './schedule.entity.js';

const FAILED = 'scheduleFailed';
const HELD = 'schedulePeriodHeld';
const RETRY_MS = 300_000;

const keyOf = ({ name }: ScheduleRow, { from }: Period) => ({
  scope: ISSUE_INVOICE.name,
  key: `schedule:${name}:${from}`,
});

/** Issues a period's invoice, unless its key is known. It refuses before it writes. */
export async function issuePeriod(book: Book, schedule: ScheduleRow, period: Period): Promise<void> {
  const name = keyOf(schedule, period);
  await book.lookUp({ keys: [name] });
  if (!book.key(name)) {
    const request = schedule.invoice;
    const draft = draftFor(request, period, book.tenant, book.today);
    const { invoice } = await issueSale(book, draft, { idempotencyKey: name.key, source: 'schedule' }, { request });
    book.bindKey({ ...name, invoiceId: invoice.id, firstStatus: 201, correlationId: book.correlationId });
  }
  book.settle(HELD, name.key);
}

export function wasPerhapsLost({ tenant }: Book, { from }: Period): boolean {
  return mayBeLost(tenant, startOf(from, tenant.settings.timeZone).getTime());
}

/** Issues every period that has begun, in order, and moves the schedule on. It stops at one that is refused. */
export async function catchUp(book: Book, schedule: ScheduleRow): Promise<void> {
  const { name } = schedule;
  schedule.runAt = null;
  book.settle(FAILED, name);
  for (const period of schedule.deleted ? [] : periodsOf(schedule, schedule.invoicedThrough)) {
    if (period.from > book.today || book.tenant.hold) {
      schedule.runAt = startOf(period.from, book.tenant.settings.timeZone);
      return;
    }
    const writesBefore = book.writes;
    try {
      if (wasPerhapsLost(book, period)) hold(book, schedule, period);
      else await issuePeriod(book, schedule, period);
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal || book.writes !== writesBefore) throw error;
      if (refusal.code === 'INVOICE_LOST') hold(book, schedule, period);
      else {
        const { code, message: problem } = refusal;
        const detail = `The schedule "${name}" cannot issue its invoice for ${period.from}. ${problem}`;
        book.raise({ kind: FAILED, key: name, detail, subject: { name, from: period.from, code, problem } });
        schedule.runAt = new Date(Date.now() + RETRY_MS);
        return;
      }
    }
    schedule.invoicedThrough = period.to;
  }
}

function hold(book: Book, schedule: ScheduleRow, period: Period): void {
  const [{ name }, { key }] = [schedule, keyOf(schedule, period)];
  const detail = `The schedule "${name}" may have issued an invoice for ${period.from} that was lost in a restore. Issue it, or dismiss this.`;
  book.raise({ kind: HELD, key, detail, subject: { name, ...period, key } });
}
