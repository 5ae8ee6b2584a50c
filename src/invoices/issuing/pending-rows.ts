import type { Columns, Statement } from '../../database/statement.js';
import { balanceOf, type Account, type Payment } from '../../domain/account.js';
import { ATTEMPT_COLUMNS, type NewAttempt } from '../../idempotency/attempt-log.js';
import { insertOperations, type Ended } from '../../operations/operation-rows.js';
import type { NewOperation } from '../../operations/operation.js';
import type { StoredAccount } from '../accounts.js';
import { INVOICE_COLUMNS, PAYMENT_COLUMNS, TAX_COLUMNS, taxRowsOf } from './stored-rows.js';

const STATE_COLUMNS: Columns<Account> = {
  position: ['bigint', ({ invoice }) => invoice.position],
  due_date: ['date', (account) => (balanceOf(account).status === 'open' && account.invoice.dueDate) || 'infinity'],
  status: ['text', (account) => balanceOf(account).status],
};

/** What a book has yet to write. */
export class PendingRows {
  readonly issued: StoredAccount[] = [];
  readonly changed = new Set<StoredAccount>();
  readonly payments: { payment: Payment; hash: string }[] = [];
  readonly attempts: NewAttempt[] = [];
  readonly operations: NewOperation[] = [];
  readonly ended: Ended[] = [];

  writes(statement: Statement, tenantId: string): (string | undefined)[] {
    const taxes = this.issued.flatMap(({ invoice }) => taxRowsOf(invoice));
    for (const account of this.issued) this.changed.delete(account);
    const changedStates = statement.insert('invoice_states', tenantId, STATE_COLUMNS, [...this.changed]);
    return [
      statement.insert('invoices', tenantId, INVOICE_COLUMNS, this.issued),
      statement.insert('invoice_taxes', tenantId, TAX_COLUMNS, taxes),
      statement.insert('invoice_states', tenantId, STATE_COLUMNS, this.issued),
      changedStates &&
        `${changedStates} ON CONFLICT (tenant_id, position) DO UPDATE
        SET status = excluded.status, due_date = excluded.due_date`,
      statement.insert('payments', tenantId, PAYMENT_COLUMNS, this.payments),
      statement.insert('attempts', tenantId, ATTEMPT_COLUMNS, this.attempts),
      insertOperations(statement, tenantId, this.operations),
    ];
  }
}
