// Both queries step from kind to kind in the index `attention_waiting`, and read a bounded number of rows of each.

const OF_TENANT = 'attention WHERE uuid_send(tenant_id) = uuid_send($1::uuid) AND dismissed_at IS NULL';

const KINDS = `
  WITH RECURSIVE kinds (name) AS (
    SELECT '' COLLATE "C" UNION ALL
    SELECT kind FROM kinds, LATERAL (SELECT kind FROM ${OF_TENANT} AND kind > name ORDER BY kind LIMIT 1) AS next)`;

/** The `$4` newest ids before `$3`, of the kind `$2` or of all. */
export const NEWEST_IDS = `${KINDS}
  SELECT id FROM kinds, LATERAL (
    SELECT kind, id FROM ${OF_TENANT} AND (kind, id) < (name, $3) ORDER BY kind DESC, id DESC LIMIT $4) AS newest
  WHERE kind = name AND name = coalesce($2, name) ORDER BY id DESC LIMIT $4`;

/** How many there are of each kind, up to 1,000. */
export const COUNTS = `${KINDS}
  SELECT name, count(*) FROM kinds, LATERAL (
    SELECT kind FROM ${OF_TENANT} AND kind >= name ORDER BY kind LIMIT 1000) AS counted
  WHERE kind = name GROUP BY name`;
