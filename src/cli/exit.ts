import { constants } from 'node:os';
import { SetupError } from '../config/config.js';
import { say } from './progress.js';

export const EXIT = { done: 0, faultyFile: 1, wrongUse: 2, failed: 3 } as const;

export class FaultyFile extends Error {}

/** A path or a port that cannot be used. */
const WRONG_PLACE = /^(ENOENT|EACCES|EPERM|EISDIR|ENOTDIR|EEXIST|EROFS|EADDRINUSE|EADDRNOTAVAIL)$/;

/** Tells the operator what went wrong. Only an error that nothing here expects comes with its stack. */
export function exitCodeOf(error: unknown): number {
  const { code, message, stack, syscall } = error as NodeJS.ErrnoException;
  const isWrongUse = error instanceof SetupError || (syscall !== 'connect' && WRONG_PLACE.test(String(code)));
  const exitCode = error instanceof FaultyFile ? EXIT.faultyFile : isWrongUse ? EXIT.wrongUse : EXIT.failed;
  say(`einmal: ${exitCode === EXIT.failed && !code ? stack : message || code}`);
  return exitCode;
}

/** Unlike death by signal, an exit removes temporary files. */
export function exitOnSignal(): void {
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
}
