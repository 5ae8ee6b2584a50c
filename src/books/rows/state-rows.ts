import type { Table } from '../../database/writes.js';
import { balanceOf, refundOwedOf, type Account, type Balance } from '../../domain/account.js';
import { kindOf } from '../../domain/document-kinds.js';
import type { Invoice } from '../../domain/invoice.js';
import type { Changes } from './changes.js';

/** Its `openCents` are below zero only by what has to be paid back. */
type State = Pick<Balance, 'status' | 'openCents'> & { invoice: Invoice };

const NEW_STATES: Table<State> = {
  name: 'invoice_states',
  columns: {
    position: ['bigint', ({ invoice }) => invoice.position],
    open_cents: ['bigint', ({ openCents }) => openCents],
    due_date: ['date', ({ status, invoice }) => (status === 'open' && invoice.dueDate) || 'infinity'],
    status: ['text', ({ status }) => status],
    currency: ['text', ({ invoice }) => invoice.currency],
  },
};

const CHANGED_STATES: Table<State> = {
  ...NEW_STATES,
  onConflict: `(position, tenant_id) DO UPDATE
    SET open_cents = excluded.open_cents, due_date = excluded.due_date, status = excluded.status`,
};

function statesOf(accounts: Account[]): State[] {
  const payable = accounts.filter(({ invoice }) => kindOf(invoice).canBePaid);
  return payable.map((account) => {
    const { status, openCents } = balanceOf(account);
    return { invoice: account.invoice, status, openCents: openCents < 0 ? 0 - refundOwedOf(account) : openCents };
  });
}

/** An invoice that is issued as paid, as most of a shop's are, gets no row until something happens to it. */
export function writeStateRows({ issued, changed, insert }: Changes): void {
  const unsettled = statesOf(issued).filter(({ status, openCents }) => status !== 'paid' || openCents !== 0);
  insert(NEW_STATES, unsettled);
  insert(CHANGED_STATES, statesOf(changed));
}
