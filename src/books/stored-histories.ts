import type { EntityManager } from 'typeorm';
import type { Account } from '../domain/account.js';
import type { History } from '../domain/tax/counting/sale.js';
import { loadAccounts } from './accounts.js';
import { firstAccountOf, historyOf } from './history.js';

/** The sales that these documents belong to, each once. */
export async function loadHistories(
  manager: Pick<EntityManager, 'query'>,
  tenantId: string,
  ids: string[],
): Promise<History[]> {
  const accounts = new Map<string, Account>();
  const asked = new Set<string>();
  for (let wanted = ids; wanted.length > 0;) {
    for (const id of wanted) asked.add(id);
    const loaded = await loadAccounts(manager, tenantId, wanted);
    for (const account of loaded) accounts.set(account.invoice.id, account);
    const named = loaded.flatMap(({ invoice, replacedBy }) => [invoice.corrects, invoice.replaces, replacedBy]);
    wanted = [...new Set(named.flatMap((other) => (other?.id && !asked.has(other.id) ? other.id : [])))];
  }
  const accountOf = (id: string) => accounts.get(id)!;
  const firsts = new Set(ids.map((id) => firstAccountOf(accountOf(id), accountOf)));
  return [...firsts].map((first) => historyOf(first, accountOf));
}
