import { destination, pino, stdTimeFunctions } from 'pino';

/** One JSON object a line, on standard output. A reader that falls far behind loses lines, and never stalls issuing. */
export const log = pino(
  {
    base: undefined,
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // Errors of the database and of SDKs carry parameters and credentials in their other properties.
    serializers: { err: (error: unknown) => (error instanceof Error ? error.stack : String(error)) },
  },
  destination({ sync: false, maxLength: 8 * 1024 * 1024 }),
);
