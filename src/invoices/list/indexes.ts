// The list's indexes on `invoices` begin with a hash of the tenant. So only these conditions can use them, and these
// can use no other index, whatever the planner knows about the table. All arguments are SQL.

/** Rules out other tenants, in words that no index matches. */
export const ofTenant = (tenantId: string) => `(tenant_id = ${tenantId}::uuid) IS TRUE`;

// Two values can have one hash, so what these find must be checked. Their indexes end with `position`.

export const grossKey = (tenantId: string, cents: string) =>
  `uuid_hash_extended(tenant_id, gross_cents) = uuid_hash_extended(${tenantId}::uuid, ${cents}::bigint)`;

export const customerKey = (tenantId: string, number: string) => `customer_number IS NOT NULL AND
  hashtextextended(customer_number, uuid_hash_extended(tenant_id, 0))
    = hashtextextended(${number}::text, uuid_hash_extended(${tenantId}::uuid, 0))`;

/** Exactly the documents with this total. */
export function withGross(tenantId: string, cents: string): string {
  return `${grossKey(tenantId, cents)} AND ${ofTenant(tenantId)} AND gross_cents = ${cents}::bigint`;
}
