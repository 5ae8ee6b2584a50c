import { STATUS_CODES } from 'node:http';
import { isOutage } from '../database/errors.js';
import { RuleViolation, type Fault } from '../domain/rule-violation.js';

/** An error answer, as RFC 9457 defines it. */
export interface ProblemBody {
  type: string;
  title: string;
  status: number;
  detail: string;
  code: string;
  correlationId: string;
  errors?: Fault[];
  /** The invoice that a known key leads to. */
  invoiceId?: string;
  operationId?: string;
  mismatchedFields?: string[];
}

export type ProblemExtras = Pick<ProblemBody, 'errors' | 'invoiceId' | 'operationId' | 'mismatchedFields'>;

const DETAIL_FAULTS = 3;

/** Throw one anywhere to answer with it. Its text goes to the caller, so it must hold no secret. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly extras: ProblemExtras = {},
    readonly retryAfterSeconds = status === 429 || status === 503 ? 1 : undefined,
  ) {
    super(detail);
  }

  body(correlationId: string): ProblemBody {
    const { status, code, message: detail } = this;
    const type = `urn:einmal:problem:${code.toLowerCase().replaceAll('_', '-')}`;
    return { type, title: STATUS_CODES[status] ?? 'Error', status, detail, code, correlationId, ...this.extras };
  }
}

export function faulty(status: number, code: string, errors: Fault[]): Problem {
  const named = errors.slice(0, DETAIL_FAULTS).map(({ path, message }) => (path ? `${path}: ${message}` : message));
  const more = errors.length > DETAIL_FAULTS ? ' More in "errors".' : '';
  return new Problem(status, code, named.join(' ') + more, { errors });
}

export function invalid(errors: Fault[]): Problem {
  return faulty(400, 'VALIDATION_FAILED', errors);
}

export function notFound(what: string): Problem {
  return new Problem(404, 'NOT_FOUND', `There is no such ${what}.`);
}

export function unavailable(): Problem {
  return new Problem(503, 'IDEMPOTENCY_UNAVAILABLE', 'The database cannot be reached. Send the same request again.');
}

/** The problem that an error means, or nothing if it is a fault of ours or of the database. */
export function refusalOf(error: unknown): Problem | undefined {
  if (error instanceof Problem) return error;
  return error instanceof RuleViolation ? faulty(422, error.code, error.faults) : undefined;
}

export function problemOf(error: unknown): Problem {
  if (isOutage(error)) return unavailable();
  return refusalOf(error) ?? new Problem(500, 'INTERNAL_ERROR', 'The log has the cause, under this correlation id.');
}
