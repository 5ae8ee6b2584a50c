import { QueryRunnerAlreadyReleasedError } from 'typeorm';

interface DriverError {
  code?: string;
  constraint?: string;
  severity?: string;
}

/** SQLSTATE classes: connection, credentials, resources (a full disk), shutdown and timeouts, input and output. */
const OUTAGE_STATES = /^(08|28|53|57|58|25P03|25006|55P03|3D000)/;
const NETWORK_ERRORS = /^(ECONN|EPIPE|ETIMEDOUT|ENOENT|ENOTFOUND|EHOST|ENET|EAI_AGAIN)/;
/** `pg` gives these no code. */
const LOST_CONNECTION =
  /Connection terminated|timeout exceeded when trying to connect|not queryable|Query read timeout/;
/** PgBouncer gives all its errors one code, those that pass and these. */
const POOLER_REFUSALS =
  /unsupported startup parameter|statement pooling|no such (database|user)|authentication failed|not allowed|SSL required/;

/** The database could not serve, for a reason that has nothing to do with the request. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = String((error as DriverError).code);
  return (
    error instanceof QueryRunnerAlreadyReleasedError ||
    (error as DriverError).severity === 'PANIC' ||
    OUTAGE_STATES.test(code) ||
    NETWORK_ERRORS.test(code) ||
    LOST_CONNECTION.test(error.message)
  );
}

/** Wrong credentials, an unknown database, no right to connect, or a pooler that cannot work: waiting would not help. */
export function isRefusedLogin(error: unknown): error is Error {
  const code = String((error as DriverError | undefined)?.code);
  return /^(28|3D000|42501)/.test(code) || (code === '08P01' && POOLER_REFUSALS.test(String(error)));
}

export function lacksPrivilege(error: unknown): error is Error {
  return (error as DriverError | undefined)?.code === '42501';
}

export function isLockTimeout(error: unknown): boolean {
  return (error as DriverError | undefined)?.code === '55P03';
}

export function violates(error: unknown, constraint: string): boolean {
  return (error as DriverError | undefined)?.constraint === constraint;
}
