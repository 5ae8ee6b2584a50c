import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Any, In, Repository } from 'typeorm';
import { MAX } from 'uuid';
import { deleteInSteps } from '../database/delete-in-steps.js';
import { timeOfId } from '../database/ids.js';
import { notFound, Problem, type ProblemBody } from '../http/problem.js';
import { Chores, HOUR_MS } from './chores.js';
import { OperationWorker } from './operation-worker.js';
import { Operation } from './operation.entity.js';
import { ASYNC_REQUEST, OPERATION_STATUSES, type OperationStatus } from './operation.js';

export interface OperationAnswer {
  id: string;
  kind: string;
  status: OperationStatus;
  attempts: number;
  correlationId: string;
  invoiceId?: string;
  result?: object;
  /** Why it failed, or why its last attempt did. */
  problem?: ProblemBody;
  createdAt: Date;
  nextAttemptAt?: Date;
  finishedAt?: Date;
}

export interface OperationFilter {
  status?: OperationStatus;
  kind?: string;
}

const KEPT_DAYS = { succeeded: 30, failed: 90 };

/**
 * The newest ids of each status and kind, merged. The row comparisons fit only the index `operations_listed`, and
 * each stops at its LIMIT, so a page reads the same however many operations there are.
 */
const NEWEST = `
  WITH RECURSIVE kinds (status, kind) AS (
    SELECT status, '' COLLATE "C" FROM unnest($2::text[]) AS status
    UNION ALL
    SELECT next.status, next.kind FROM kinds, LATERAL (
      SELECT tenant_id, status, kind FROM operations WHERE (tenant_id, status, kind, id) > ($1, kinds.status, kinds.kind, '${MAX}')
      ORDER BY tenant_id, status, kind, id LIMIT 1) AS next
    WHERE (next.tenant_id, next.status) = ($1, kinds.status))
  SELECT id FROM kinds, LATERAL (
    SELECT tenant_id, status, kind, id FROM operations WHERE (tenant_id, status, kind, id) < ($1, kinds.status, kinds.kind, $4)
    ORDER BY tenant_id DESC, status DESC, kind DESC, id DESC LIMIT $5) AS newest
  WHERE kinds.kind = coalesce($3, nullif(kinds.kind, ''))
    AND (newest.tenant_id, newest.status, newest.kind) = ($1, kinds.status, kinds.kind)
  ORDER BY id DESC LIMIT $5`;

/** Operations as their tenant sees them. */
@Injectable()
export class OperationsService implements OnApplicationBootstrap {
  constructor(
    @InjectRepository(Operation) private readonly operations: Repository<Operation>,
    private readonly worker: OperationWorker,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(HOUR_MS, 'delete finished operations', async () => {
      for (const [status, days] of Object.entries(KEPT_DAYS)) {
        const isOld = `status = '${status}' AND finished_at < now() - interval '${days} days'`;
        await deleteInSteps(this.operations.manager, 'operations', isOld);
      }
    });
  }

  /** Newest first. */
  async list(tenantId: string, { status, kind }: OperationFilter, count: number, before: string = MAX) {
    const parameters = [tenantId, status ? [status] : OPERATION_STATUSES, kind, before, count];
    const ids = (await this.operations.query<{ id: string }[]>(NEWEST, parameters)).map(({ id }) => id);
    const found = await this.operations.find({ where: { id: Any(ids) }, order: { id: 'DESC' } });
    return found.map(answerOf);
  }

  async get(tenantId: string, id: string): Promise<OperationAnswer> {
    const operation = await this.operations.findOneBy({ id });
    const answer = operation?.tenantId === tenantId ? answerOf(operation) : await this.deletedRequest(tenantId, id);
    if (!answer) throw notFound('operation');
    return answer;
  }

  async retry(tenantId: string, id: string): Promise<OperationAnswer> {
    const { status } = await this.get(tenantId, id);
    if (status === 'succeeded') throw new Problem(409, 'OPERATION_SUCCEEDED', 'There is nothing to retry.');
    await this.operations.update(
      { id, status: In(['failed', 'queued']) },
      { status: 'queued', attempts: 0, runAt: () => 'now()', finishedAt: null, problem: null },
    );
    const answer = await this.get(tenantId, id);
    this.worker.wake();
    return answer;
  }

  /** A key names its operation for ever, so what became of a request outlives the row. */
  private async deletedRequest(tenantId: string, id: string): Promise<OperationAnswer | undefined> {
    const [key] = await this.operations.query<{ invoiceId: string; correlationId: string }[]>(
      `SELECT invoice_id AS "invoiceId", correlation_id AS "correlationId" FROM idempotency_keys
       WHERE operation_id = $2 AND uuid_send(tenant_id) = uuid_send($1::uuid) AND request IS NOT NULL`,
      [tenantId, id],
    );
    return key && { id, kind: ASYNC_REQUEST, status: 'succeeded', attempts: 1, ...key, createdAt: timeOfId(id) };
  }
}

function answerOf({ id, kind, status, attempts, correlationId, createdAt, ...operation }: Operation): OperationAnswer {
  return {
    id,
    kind,
    status,
    attempts,
    correlationId,
    invoiceId: operation.invoiceId ?? undefined,
    result: operation.result ?? undefined,
    problem: operation.problem ?? undefined,
    createdAt,
    nextAttemptAt: status === 'queued' ? operation.runAt : undefined,
    finishedAt: operation.finishedAt ?? undefined,
  };
}
