// Each takes an array of hashes, and gives a `Holder` for those that are in force.

const holdersFrom = (found: string) => `
  SELECT hash, tenant_id AS "tenantId", user_id AS "userId", name, role, tenant.*
  FROM unnest($1::text[]) AS hash, LATERAL (${found} LIMIT 1) AS found, LATERAL (
    SELECT settings ->> 'timeZone' AS "timeZone", requests_per_second AS "requestsPerSecond"
    FROM tenants WHERE id = tenant_id LIMIT 1) AS tenant`;

export const HOLDERS_OF_KEYS = holdersFrom(
  'SELECT tenant_id, NULL AS user_id, name, role FROM api_keys WHERE key_hash = hash AND revoked_at IS NULL',
);

/** A session has the role that its person or its key has now. */
export const HOLDERS_OF_SESSIONS = holdersFrom(`
  SELECT owner.* FROM sessions, LATERAL (
    SELECT tenant_id, id AS user_id, email AS name, role FROM users WHERE id = sessions.user_id UNION ALL
    SELECT tenant_id, NULL, name, role FROM api_keys WHERE id = sessions.api_key_id AND revoked_at IS NULL
    LIMIT 1) AS owner
  WHERE token_hash = hash AND expires_at > now()`);
