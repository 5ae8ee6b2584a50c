import { isUUID } from 'class-validator';
import type { EntityManager } from 'typeorm';
import { lookUpAll, type LookUp } from '../database/look-up.js';
import type { Pipeline } from '../database/pipeline.js';
import type { Account, Payment } from '../domain/account.js';
import type { DocumentReference } from '../domain/invoice.js';
import { notFound } from '../http/problem.js';
import { PAYMENT_JSON } from './rows/payment-rows.js';
import type { IssuedInvoice, StoredText } from './stored-invoice.js';

export interface StoredAccount extends Account, StoredText {
  invoice: IssuedInvoice;
}

export interface AccountRow extends StoredText {
  corrections: IssuedInvoice[] | null;
  payments: Payment[] | null;
  replacedBy: DocumentReference | null;
}

/** A document by its id, with all that has happened to it. One statement, so it is one moment's state. */
export const ACCOUNT_LOOK_UP: LookUp<string, AccountRow> = {
  columns: { id: ['uuid', (id) => id] },
  sql: `
    SELECT document, hash,
      (SELECT ('[' || string_agg(document, ',' ORDER BY position) || ']')::json
       FROM invoices WHERE corrects_id = wanted.id) AS corrections,
      (SELECT json_build_object('id', id, 'number', number, 'issueDate', issue_date)
       FROM invoices WHERE replaces_id = wanted.id) AS "replacedBy",
      (SELECT json_strip_nulls(json_agg(${PAYMENT_JSON} ORDER BY position))
       FROM payments WHERE invoice_id = wanted.id) AS payments
    FROM (SELECT tenant_id, document, hash FROM invoices WHERE id = wanted.id LIMIT 1) AS own
    WHERE tenant_id = wanted.tenant_id`,
};

export function accountOf({ document, hash, corrections, payments, replacedBy }: AccountRow): StoredAccount {
  return {
    document,
    hash,
    invoice: JSON.parse(document) as IssuedInvoice,
    corrections: corrections ?? [],
    payments: payments ?? [],
    replacedBy: replacedBy ?? undefined,
  };
}

/** The id of the document that has this number, if there is one. */
export async function idOfNumber(manager: EntityManager, tenantId: string, number: string) {
  const sql = 'SELECT id FROM invoices WHERE uuid_send(tenant_id) = uuid_send($1::uuid) AND number = $2';
  const [row] = number.includes('\0') ? [] : await manager.query<{ id: string }[]>(sql, [tenantId, number]);
  return row?.id;
}

/** The id of the document that a route's `{id}` names, by its id or by its number. Throws a 404. */
export async function resolveInvoiceId(manager: EntityManager, tenantId: string, idOrNumber: string): Promise<string> {
  const given = idOrNumber.trim();
  const sql = 'SELECT id, tenant_id = $1 AS "isOwn" FROM invoices WHERE id = $2';
  const [row] = isUUID(given, 'loose')
    ? await manager.query<{ id: string; isOwn: boolean }[]>(sql, [tenantId, given])
    : [];
  const id = row?.isOwn ? row.id : await idOfNumber(manager, tenantId, given);
  if (!id) throw notFound('invoice');
  return id;
}

/** In the order of `ids`, without those that the tenant does not have. */
export async function loadAccounts(
  manager: Pick<Pipeline, 'query'>,
  tenantId: string,
  ids: string[],
): Promise<StoredAccount[]> {
  return (await lookUpAll(manager, tenantId, ACCOUNT_LOOK_UP, ids)).flat().map(accountOf);
}

export async function loadAccount(manager: EntityManager, tenantId: string, id: string): Promise<StoredAccount> {
  const [account] = await loadAccounts(manager, tenantId, [id]);
  if (!account) throw notFound('invoice');
  return account;
}
