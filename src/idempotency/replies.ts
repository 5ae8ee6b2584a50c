import { Problem, type ProblemExtras } from '../http/problem.js';
import type { Contract } from './key.js';

/** What a key stands for: a JSON object, and the status that it was first sent with. */
export interface Result {
  firstStatus: number;
  /** Without its last brace: the flags follow. */
  unclosedJson: string;
  ids: Pick<ProblemExtras, 'invoiceId' | 'operationId'>;
}

export type Outcome =
  | { kind: 'created' | 'replayed'; result: Result }
  | { kind: 'mismatch'; result: Result; fields: string[] }
  | { kind: 'inFlight'; operationId?: string }
  | { kind: 'refused'; problem: Problem };

export interface Reply {
  status: number;
  json: string;
  isReplay: boolean;
}

/** What every answer to a keyed request ends with. */
export interface IdempotencyFlags {
  /** The answer is that of an earlier request. */
  idempotent: boolean;
  /** That earlier request had other data. Nothing of this one was stored. */
  idempotencyMismatch: boolean;
  mismatchedFields?: string[];
}

const REUSED = 'This key was used before.';
const MISMATCH = 'This key was used before, with other data. Nothing was changed.';
const IN_FLIGHT = 'An earlier request is still running. Send this one again, under the same key.';

interface Row {
  replayed(result: Result): Reply | Problem;
  mismatch(result: Result, fields: string[]): Reply | Problem;
  inFlight: [status: number, code: string];
}

const reused = ({ ids }: Result) => new Problem(409, 'IDEMPOTENCY_KEY_REUSED', REUSED, ids);

/** The three contracts differ in nothing but this table. */
const CONTRACTS: Record<Contract, Row> = {
  body: {
    replayed: (result) => repeated(result, { idempotent: true, idempotencyMismatch: false }),
    mismatch: (result, mismatchedFields) =>
      repeated(result, { idempotent: true, idempotencyMismatch: true, mismatchedFields }),
    inFlight: [409, 'IDEMPOTENCY_KEY_IN_FLIGHT'],
  },
  header: {
    replayed: (result) => first(result, true),
    mismatch: ({ ids }, mismatchedFields) => {
      const errors = mismatchedFields.map((path) => ({ path, message: 'Differs from the first request.' }));
      return new Problem(422, 'IDEMPOTENCY_KEY_MISMATCH', MISMATCH, { ...ids, mismatchedFields, errors });
    },
    inFlight: [409, 'IDEMPOTENCY_KEY_IN_FLIGHT'],
  },
  reject: { replayed: reused, mismatch: reused, inFlight: [504, 'IDEMPOTENCY_KEY_INFLIGHT_TIMEOUT'] },
};

export function replyTo(outcome: Outcome, contract: Contract): Reply | Problem {
  const row = CONTRACTS[contract];
  switch (outcome.kind) {
    case 'created':
      return first(outcome.result, false);
    case 'replayed':
      return row.replayed(outcome.result);
    case 'mismatch':
      return row.mismatch(outcome.result, outcome.fields);
    case 'inFlight':
      return new Problem(...row.inFlight, IN_FLIGHT, { operationId: outcome.operationId }, 1);
    case 'refused':
      return outcome.problem;
  }
}

/** A first answer of 200 means that the key was new, but the sale was known under another. */
function first({ firstStatus: status, unclosedJson }: Result, isReplay: boolean): Reply {
  return { status, json: flagged(unclosedJson, { idempotent: status === 200, idempotencyMismatch: false }), isReplay };
}

function repeated({ firstStatus, unclosedJson }: Result, flags: IdempotencyFlags): Reply {
  return { status: firstStatus === 201 ? 200 : firstStatus, json: flagged(unclosedJson, flags), isReplay: true };
}

function flagged(unclosedJson: string, flags: IdempotencyFlags): string {
  return `${unclosedJson},${JSON.stringify(flags).slice(1)}`;
}
