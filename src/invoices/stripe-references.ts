import type { EntityManager } from 'typeorm';

/** In SQL, as the partial indexes on `payments` have it. A query must repeat it to use them. */
export const STRIPE_REFERENCE = `'^(pi|re)_[A-Za-z0-9_]+$'`;

/** The invoice on which a `pi_` or `re_` id is recorded. The database allows only one. */
export async function invoiceIdOfReference(manager: EntityManager, tenantId: string, reference: string) {
  const [payment] = await manager.query<{ invoiceId: string }[]>(
    `SELECT invoice_id AS "invoiceId" FROM payments
     WHERE tenant_id = $1 AND reference = $2 AND NOT carried_over AND reference ~ ${STRIPE_REFERENCE}`,
    [tenantId, reference],
  );
  return payment?.invoiceId;
}
