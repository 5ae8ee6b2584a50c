import type { EntityManager } from 'typeorm';
import { loadAccount, loadAccounts } from '../books/accounts.js';
import { receivablesOf, type Receivable } from './standing.js';

/** For reading, outside the lock. In the order of `ids`, without those that the tenant does not have. */
export async function loadReceivables(manager: EntityManager, tenantId: string, ids: string[]): Promise<Receivable[]> {
  const successions = [];
  for (const account of await loadAccounts(manager, tenantId, ids)) {
    const line = [account];
    for (let id; (id = line[0]?.invoice.replaces?.id);) line.unshift(await loadAccount(manager, tenantId, id));
    for (let id; (id = line.at(-1)?.replacedBy?.id);) line.push(await loadAccount(manager, tenantId, id));
    successions.push(line);
  }
  return receivablesOf(manager, tenantId, successions);
}
