import type { Book } from '../../books/book.js';
import { Statement, type Columns } from '../../database/statement.js';
import type { Table } from '../../database/writes.js';
import { addDays } from '../../domain/calendar.js';
import { isClosed } from '../../numbering/counters.js';
import { DEBIT_QUEUE, DEBIT_RETURNED } from '../debits/debit-queue.js';
import type { DebitStatus } from '../debits/debit.entity.js';
import { recordReceipts, type Receipt } from '../reminders/receipts.js';
import { liveDebitOf, type Receivable } from '../standing.js';
import { BANK_TRANSACTION, matterOf, waitsForPerson } from './bank-matter.js';
import type { BankRow } from './bank-transaction.entity.js';
import type { Allocation, Verdict } from './matching/verdict.js';
import { channelOf, referenceOf } from './open-item.js';

const CHANGES: Columns<BankRow> = {
  id: ['uuid', (row) => row.id],
  status: ['text', (row) => row.status],
  reason: ['text', (row) => row.reason],
  allocations: ['jsonb', (row) => JSON.stringify(row.allocations)],
  payout_id: ['text', (row) => row.payoutId],
};

type Part = { row: BankRow; allocation: Allocation };

const LINKS: Table<Part> = {
  name: 'bank_links',
  columns: {
    invoice_id: ['uuid', ({ allocation }) => allocation.invoiceId],
    transaction_id: ['uuid', ({ row }) => row.id],
    payment_id: ['uuid', ({ row, allocation }) => (row.status === 'matched' ? allocation.paymentId : undefined)],
  },
};

/** Carries verdicts out in a book. `receivables` stay up to date, so each verdict sees the ones before. End with `save`. */
export class Bookings {
  private readonly changed: BankRow[] = [];
  private readonly unlinked: [invoiceId: string, transactionId: string][] = [];
  private readonly receipts: Receipt[] = [];
  private readonly debits = new Map<string, DebitStatus>();

  constructor(
    private readonly book: Book,
    private readonly receivables: Map<string, Receivable>,
  ) {}

  /** Whatever was booked for the transaction before is reversed. Returns its new row. */
  apply(before: BankRow, { status, reason, allocations, payoutId }: Verdict): BankRow {
    for (const allocation of before.allocations) {
      if (before.status === 'matched') this.record(before, allocation, -1);
      this.unlinked.push([allocation.invoiceId, before.id]);
    }
    const row = { ...before, status, reason: reason ?? null, allocations, payoutId: payoutId ?? null };
    if (status === 'matched') row.allocations = allocations.map((allocation) => this.record(row, allocation, 1));
    const linked = row.allocations.filter(({ recorded }) => recorded || status === 'suggested');
    if (linked.length > 0)
      this.book.insert(
        LINKS,
        linked.map((allocation) => ({ row, allocation })),
      );
    if (waitsForPerson(row)) this.book.raise(matterOf(row));
    else if (before.status !== 'new' || before.reason) this.book.settle(BANK_TRANSACTION, row.id);
    this.changed.push(row);
    return row;
  }

  async save(): Promise<void> {
    const { manager } = this.book;
    if (this.changed.length === 0) return;
    this.book.writes++;
    const statement = new Statement();
    await manager.query(
      `UPDATE bank_transactions AS old
       SET (status, reason, allocations, payout_id) = (new.status, new.reason, new.allocations, new.payout_id)
       FROM (${statement.select(CHANGES, this.changed)}) AS new
       WHERE old.ctid = (SELECT ctid FROM bank_transactions WHERE id = new.id)`,
      statement.parameters,
    );
    await recordReceipts(this.book, this.receipts);
    if (this.unlinked.length > 0) {
      await manager.query(
        `DELETE FROM bank_links WHERE ctid = ANY(ARRAY(
           SELECT (SELECT ctid FROM bank_links WHERE invoice_id = invoice AND transaction_id = transaction)
           FROM unnest($1::uuid[], $2::uuid[]) AS gone (invoice, transaction)))`,
        [this.unlinked.map(([invoiceId]) => invoiceId), this.unlinked.map(([, transactionId]) => transactionId)],
      );
    }
    for (const [status, debits] of Map.groupBy(this.debits, ([, status]) => status)) {
      await manager.query('UPDATE debits SET status = $1 WHERE id = ANY($2)', [status, debits.map(([id]) => id)]);
    }
  }

  /** Books an allocation, or with a `sign` of -1 its reverse. */
  private record(row: BankRow, allocation: Allocation, sign: 1 | -1): Allocation {
    const { book } = this;
    const { amountCents, cashDiscountCents, feeCents = 0, interestCents = 0, recorded, debitId } = allocation;
    const receivable = this.receivables.get(allocation.invoiceId)!;
    const invoiceId = receivable.account.invoice.id;
    // Banks date a weekend's transfers on the Monday after.
    const paidOn = row.bookedOn < book.today ? row.bookedOn : book.today;
    const firstOpenDay = () => [book.today, addDays(book.tenant.closedThrough!, 1)].sort()[1]!;
    const bookedOn = isClosed(book.tenant, paidOn) ? firstOpenDay() : paidOn;
    const common = { paidOn, bookedOn, reference: referenceOf(row), carriedOver: false };
    const channel = debitId || row.details.isReturn ? { method: 'directDebit' as const } : channelOf(row);

    let { paymentId } = allocation;
    if (recorded) receivable.links.push({ transactionId: row.id, paymentId: paymentId! });
    else if (amountCents)
      paymentId = book.recordPayment(invoiceId, { ...common, ...channel, amountCents: sign * amountCents }).id;
    if (cashDiscountCents) {
      book.recordPayment(invoiceId, {
        ...common,
        method: 'writeOff',
        reason: 'cashDiscount',
        amountCents: sign * cashDiscountCents,
      });
    }
    if (feeCents || interestCents) {
      const charges = { feeCents: sign * feeCents, interestCents: sign * interestCents };
      this.receipts.push({ invoiceId, transactionId: row.id, bookedOn, currency: row.currency, ...charges });
    }
    if (row.amountCents < 0 && (debitId || row.details.isReturn)) this.noteReturn(row, allocation, receivable, sign);
    else if (sign > 0) this.setDebit(receivable, debitId, 'collected');
    else if (liveDebitOf(receivable)?.id === debitId) this.setDebit(receivable, debitId, 'pending');
    return { ...allocation, paymentId };
  }

  private noteReturn(row: BankRow, { debitId, amountCents }: Allocation, receivable: Receivable, sign: number): void {
    const { id: invoiceId, number, position, directDebit } = receivable.account.invoice;
    this.setDebit(receivable, debitId, sign > 0 ? 'returned' : amountCents ? 'collected' : 'pending');
    if (sign < 0 || !directDebit) return this.book.settle(DEBIT_RETURNED, invoiceId);
    this.book.insert(DEBIT_QUEUE, [position]);
    const detail = `The direct debit for ${number} came back. Ask the buyer why: the next run collects it again.`;
    const subject = { invoiceId, number, amountCents: -row.amountCents, transactionId: row.id };
    this.book.raise({ kind: DEBIT_RETURNED, key: invoiceId, detail, subject });
  }

  private setDebit({ debits }: Receivable, id: string | undefined, status: DebitStatus): void {
    const debit = debits.find((one) => one.id === id);
    if (debit) this.debits.set(debit.id, (debit.status = status));
  }
}
