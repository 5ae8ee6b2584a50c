import { isUUID } from 'class-validator';
import type { EntityManager } from 'typeorm';
import type { Account, Payment } from '../domain/account.js';
import type { DocumentReference } from '../domain/invoice.js';
import { notFound } from '../http/problem.js';
import { PAYMENT_JSON } from './rows/payment-rows.js';
import type { IssuedInvoice, StoredText } from './stored-invoice.js';

export interface StoredAccount extends Account, StoredText {
  invoice: IssuedInvoice;
}

interface AccountRow extends StoredText {
  corrections: string[];
  payments: Payment[];
  replacedBy: DocumentReference | null;
}

/** The id of the document that a route's `{id}` names, by its id or by its number. Throws a 404. */
export async function resolveInvoiceId(manager: EntityManager, tenantId: string, idOrNumber: string): Promise<string> {
  const given = idOrNumber.trim();
  const id = isUUID(given, 'loose') ? given : null;
  const [row] = await manager.query<{ id: string }[]>(
    'SELECT id FROM invoices WHERE tenant_id = $1 AND (id = $2 OR number = $3)',
    [tenantId, id, given.includes('\0') ? null : given],
  );
  if (!row) throw notFound('invoice');
  return row.id;
}

/** Documents with all that has happened to them, in the order of `ids`. One statement, so it is one moment's state. */
export async function loadAccounts(manager: EntityManager, tenantId: string, ids: string[]): Promise<StoredAccount[]> {
  const rows = await manager.query<AccountRow[]>(
    `SELECT document, hash,
       ARRAY(SELECT document FROM invoices WHERE corrects_id = wanted.id ORDER BY position) AS corrections,
       (SELECT json_build_object('id', id, 'number', number, 'issueDate', issue_date)
        FROM invoices WHERE replaces_id = wanted.id) AS "replacedBy",
       (SELECT json_strip_nulls(coalesce(json_agg(${PAYMENT_JSON} ORDER BY position), '[]'))
        FROM payments WHERE invoice_id = wanted.id) AS payments
     FROM unnest($2::uuid[]) WITH ORDINALITY AS wanted (id, place),
       LATERAL (SELECT tenant_id, document, hash FROM invoices WHERE id = wanted.id LIMIT 1) AS found
     WHERE tenant_id = $1 ORDER BY place`,
    [tenantId, ids],
  );
  return rows.map(({ document, hash, corrections, payments, replacedBy }) => ({
    document,
    hash,
    invoice: JSON.parse(document) as IssuedInvoice,
    corrections: corrections.map((correction) => JSON.parse(correction) as IssuedInvoice),
    payments,
    replacedBy: replacedBy ?? undefined,
  }));
}

export async function loadAccount(manager: EntityManager, tenantId: string, id: string): Promise<StoredAccount> {
  const [account] = await loadAccounts(manager, tenantId, [id]);
  if (!account) throw notFound('invoice');
  return account;
}
