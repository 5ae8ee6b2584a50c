import { Injectable } from '@nestjs/common';
import type { Book } from '../../books/book.js';
import { Books } from '../../books/books.js';
import type { LedgerEvent } from '../../books/ledger-event.js';
import { newId } from '../../database/ids.js';
import type { Table } from '../../database/writes.js';
import { balanceOf } from '../../domain/account.js';
import type { Invoice } from '../../domain/invoice.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import { Problem } from '../../http/problem.js';
import { OperationWorker } from '../../operations/operation-worker.js';
import type { Claimed, Ending } from '../../operations/operation.js';
import { Bzst } from './bzst.js';
import { restsOnVatId } from './vat-id-check.entity.js';
import { VatIdChecks, type Buyer } from './vat-id-checks.js';

const KIND = 'vatIdCheck';
const INVALID_VAT_ID = 'invalidVatId';
/** With an hour between the later ones, about six weeks. */
const MAX_ATTEMPTS = 1000;

const PENDING: Table<Invoice> = {
  name: 'vat_id_checks',
  columns: {
    id: ['uuid', ({ id }) => id],
    vat_id: ['text', ({ recipient }) => recipient.vatId],
    status: ['text', () => 'pending'],
  },
};

type Payload = Buyer & { invoiceId: string };

/** Confirms in the background the VAT ID of each invoice that one frees from VAT. */
@Injectable()
export class InvoiceChecks {
  constructor(
    private readonly checks: VatIdChecks,
    private readonly bzst: Bzst,
    private readonly books: Books,
    worker: OperationWorker,
  ) {
    books.listeners.push((book, events) => this.follow(book, events));
    const run = (operation: Claimed<Payload>) => this.run(operation);
    worker.register<Payload>({ kind: KIND, concurrency: 1, perLane: 1, maxAttempts: MAX_ATTEMPTS, run });
  }

  private follow(book: Book, events: LedgerEvent[]): void {
    for (const event of events) {
      if (!('account' in event) || !restsOnVatId(event.account.invoice)) continue;
      const { invoice } = event.account;
      const { id: invoiceId, recipient, corrects } = invoice;
      if (event.type === 'invoice.issued' && recipient.vatId && !this.bzst.isOff) {
        const payload: Payload = { invoiceId, vatId: recipient.vatId, name: recipient.name, city: recipient.city };
        book.insert(PENDING, [invoice]);
        book.enqueue({ id: newId(), kind: KIND, payload, invoiceId, correlationId: event.correlationId });
      } else if (corrects?.id && balanceOf(book.loadedAccount(corrects.id)).status === 'cancelled') {
        book.settle(INVALID_VAT_ID, corrects.id);
      }
    }
  }

  private async run({ tenantId, payload, correlationId }: Claimed<Payload>): Promise<Ending> {
    const { invoiceId, vatId } = payload;
    const { status, proof } = await this.checks.check(tenantId, payload, invoiceId).catch((error: unknown) => {
      // The fault is in the seller's settings. Once they are mended, a later attempt succeeds.
      throw error instanceof RuleViolation ? new Problem(503, error.code, error.message) : error;
    });
    if (status === 'invalid') {
      // Under the lock, so that a cancellation cannot slip in between.
      const decide = async (book: Book) => {
        const account = await book.account(invoiceId);
        if (balanceOf(account).status === 'cancelled') return;
        const subject = { invoiceId, number: account.invoice.number, vatId, code: proof?.answer.status };
        const detail =
          `The BZSt does not confirm ${vatId} (${subject.code}), so you may owe VAT on ${subject.number}. ` +
          'Replace the invoice, with a valid VAT ID or with VAT.';
        book.raise({ kind: INVALID_VAT_ID, key: invoiceId, detail, subject });
      };
      await this.books.run(tenantId, { correlationId, plan: () => ({ accounts: [invoiceId], decide }) });
    }
    return { status: 'succeeded', invoiceId, result: { vatId, status } };
  }
}
