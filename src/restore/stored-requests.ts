import type { EntityManager } from 'typeorm';
import type { Matter } from '../attention/matter.js';
import { ASYNC_REQUEST } from '../operations/operation.js';
import { Problem } from '../http/problem.js';
import { dropReservations } from '../idempotency/key-table.js';

export const REQUEST_POSSIBLY_LOST = 'requestPossiblyLost';

const DETAIL = 'It was waiting when the backup was taken, so it has probably been carried out since, and then lost.';

/** Fails the asynchronous requests from before a hold, and gives a matter for each: a person must say if they ran. */
export async function withdrawRequests(manager: EntityManager, tenantId: string, heldAt: string): Promise<Matter[]> {
  const problem = new Problem(409, 'POSSIBLY_LOST', DETAIL).body('');
  const [withdrawn] = await manager.query<[{ id: string; key: string }[]]>(
    `UPDATE operations SET status = 'failed', lease = lease + 1, finished_at = now(),
       problem = ($4::jsonb || jsonb_build_object('correlationId', correlation_id))::json
     WHERE tenant_id = $1 AND status IN ('queued', 'running') AND kind = $2 AND created_at <= $3
     RETURNING id, payload ->> 'key' AS key`,
    [tenantId, ASYNC_REQUEST, heldAt, JSON.stringify(problem)],
  );
  const ids = withdrawn.map(({ id }) => id);
  await dropReservations(manager, ids);
  return withdrawn.map(({ id, key }) => ({
    kind: REQUEST_POSSIBLY_LOST,
    key: id,
    detail: `The request "${key}" was not run. ${DETAIL} If it was not, retry its operation.`,
    subject: { operationId: id, key },
  }));
}

/** Takes those off the list whose operation has been retried, or is gone. */
export async function settleRetried(manager: EntityManager): Promise<void> {
  await manager.query(
    `DELETE FROM attention WHERE kind = '${REQUEST_POSSIBLY_LOST}'
       AND NOT EXISTS (SELECT FROM operations WHERE id = attention.key::uuid AND status = 'failed')`,
  );
}
