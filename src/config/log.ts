import { destination, pino, stdTimeFunctions } from 'pino';

// A reader that falls far behind, or a full disk under the log, loses lines. Neither may stall or end issuing.
// Lines go out together, at most 50 ms late: a write for each took a thirtieth of the time of issuing.
const output = destination({ sync: false, minLength: 12_000, periodicFlush: 50, maxLength: 8 * 1024 * 1024 }).on(
  'error',
  () => {},
);

/** One JSON object a line, on standard output. */
export const log = pino(
  {
    base: undefined,
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // Errors of the database and of SDKs carry parameters and credentials in their other properties.
    serializers: { err: (error: unknown) => (error instanceof Error ? error.stack : String(error)) },
  },
  output,
);
