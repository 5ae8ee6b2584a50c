// The list's indexes on `invoices` begin with a hash of the tenant. So only these conditions can use them, and these
// can use no other index, whatever the planner knows about the table. All arguments are SQL.

/** Rules out another tenant with the same hash, in words that no index matches. */
const ofTenant = (tenantId: string) => `(tenant_id = ${tenantId}::uuid) IS TRUE`;

/** A tenant's documents in the index that goes on with `issue_date, position`. */
export function byIssueDate(tenantId: string): string {
  return `uuid_hash_extended(tenant_id, 0) = uuid_hash_extended(${tenantId}::uuid, 0) AND ${ofTenant(tenantId)}`;
}

export function issuedBetween(tenantId: string, firstDay: string, lastDay: string): string {
  return `${byIssueDate(tenantId)} AND issue_date BETWEEN ${firstDay}::date AND ${lastDay}::date`;
}

/** Its index goes on with `position`. */
export function withGross(tenantId: string, cents: string): string {
  return `uuid_hash_extended(tenant_id, gross_cents) = uuid_hash_extended(${tenantId}::uuid, ${cents}::bigint)
    AND ${ofTenant(tenantId)} AND (gross_cents = ${cents}::bigint) IS TRUE`;
}

/** Its index goes on with `position`. */
export function ofCustomer(tenantId: string, customerNumber: string): string {
  const key = (number: string, tenant: string) => `hashtextextended(${number}, uuid_hash_extended(${tenant}, 0))`;
  return `${key('customer_number', 'tenant_id')} = ${key(`${customerNumber}::text`, `${tenantId}::uuid`)}
    AND customer_number IS NOT NULL AND ${ofTenant(tenantId)} AND (customer_number = ${customerNumber}::text) IS TRUE`;
}
