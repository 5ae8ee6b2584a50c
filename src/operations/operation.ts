import type { EntityManager } from 'typeorm';
import type { ProblemBody } from '../http/problem.js';

export const OPERATION_STATUSES = ['queued', 'running', 'succeeded', 'failed'] as const;
export type OperationStatus = (typeof OPERATION_STATUSES)[number];

/** The kind of a request that was sent with `Prefer: respond-async`. */
export const ASYNC_REQUEST = 'request';

export interface NewOperation {
  /** An id that is taken queues nothing. So one derived from the work is queued once, until its row is deleted. */
  id: string;
  kind: string;
  /** Never shown to callers. */
  payload: object;
  correlationId: string;
  /** Operations of one lane share a part of their kind's workers. The tenant, unless given. */
  lane?: string;
  invoiceId?: string;
  runAt?: Date;
}

/** An operation that a worker holds the lease of. */
export interface Claimed<Payload = unknown> {
  id: string;
  tenantId: string;
  kind: string;
  lane: string;
  payload: Payload;
  correlationId: string;
  lease: number;
  /** Counts this one. */
  attempts: number;
  createdAt: Date;
}

export type Ending =
  | { status: 'succeeded'; invoiceId?: string; result?: object }
  | { status: 'failed'; problem: ProblemBody }
  /** To be run again. Without a problem it is no failure, and the attempts count from zero again. */
  | { status: 'queued'; runAt: Date; payload?: object; problem?: ProblemBody };

export interface Handler<Payload = unknown> {
  kind: string;
  /** How many run at once on an instance, in all and for one lane. */
  concurrency: number;
  perLane: number;
  /** The pause doubles from a second up to an hour: 12 attempts take about half an hour, 100 about three days. */
  maxAttempts: number;
  /**
   * Returns how the operation ends, or `'ended'` if its own transaction has stored that. A thrown 4xx `Problem` or
   * `RuleViolation` fails it. Anything else is tried again; only a `Problem`'s text is shown to the tenant.
   */
  run(operation: Claimed<Payload>): Promise<Ending | 'ended'>;
  /** Cleans up in the transaction in which the worker marks the operation as failed. */
  onFailed?(manager: EntityManager, operation: Claimed<Payload>, problem: ProblemBody): Promise<void>;
}

/** Another worker has taken the operation over, so whatever this one did for it must be rolled back. */
export class LeaseLost extends Error {}
