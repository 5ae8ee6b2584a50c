import type { EntityManager } from 'typeorm';
import { readHead, type LedgerHead } from '../ledger/ledger.js';
import { isBehind, type Sighting } from '../ledger/seen-heads.js';

// With the hash at the position that was seen: another instance may have issued past it on the rewound books.
const HEADS_NOW = `
  SELECT version, least(ledger.position, seen.position) AS position, payment_position AS "paymentPosition",
    coalesce((SELECT hash FROM invoices WHERE tenant_id = seen.id AND position = seen.position), ledger.hash) AS hash
  FROM unnest($1::uuid[], $2::bigint[]) WITH ORDINALITY AS seen (id, position, place)
  LEFT JOIN LATERAL (SELECT * FROM ledgers WHERE tenant_id = seen.id LIMIT 1) AS ledger ON true ORDER BY place`;

/** Whether the database lacks any of these. An unknown tenant counts only if the sightings are of this very database. */
export async function isAnyMissing(manager: EntityManager, seen: Sighting[], isOwn: boolean): Promise<boolean> {
  if (seen.length === 0) return false;
  const heads = await manager.query<(LedgerHead | { version: null })[]>(HEADS_NOW, [
    seen.map(({ tenantId }) => tenantId),
    seen.map(({ head }) => head.position),
  ]);
  return heads.some((now, index) => {
    const { head } = seen[index]!;
    // Before the first document there is no hash to compare.
    return now.version === null ? isOwn : isBehind(head.position > 0 ? now : { ...now, hash: head.hash }, head);
  });
}

/** The ledger that any instance has changed last. Whatever a rewind takes away, it takes that change too. */
export async function newestSighting(manager: EntityManager): Promise<Sighting | undefined> {
  const at = Date.now();
  const [newest] = await manager.query<{ tenantId: string }[]>(
    'SELECT tenant_id AS "tenantId" FROM ledgers ORDER BY abs(age(xmin)::bigint) LIMIT 1',
  );
  return newest && { ...newest, head: await readHead(manager, newest.tenantId), at };
}
