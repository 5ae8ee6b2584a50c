import type { Table } from '../../database/writes.js';
import { balanceOf, type Account } from '../../domain/account.js';
import type { Changes } from './changes.js';

const NEW_STATES: Table<Account> = {
  name: 'invoice_states',
  columns: {
    position: ['bigint', ({ invoice }) => invoice.position],
    due_date: ['date', (account) => (balanceOf(account).status === 'open' && account.invoice.dueDate) || 'infinity'],
    status: ['text', (account) => balanceOf(account).status],
  },
};

const CHANGED_STATES: Table<Account> = {
  ...NEW_STATES,
  onConflict: '(tenant_id, position) DO UPDATE SET status = excluded.status, due_date = excluded.due_date',
};

export function writeStateRows({ issued, changed, insert }: Changes): void {
  insert(NEW_STATES, issued);
  insert(CHANGED_STATES, changed);
}
