import type { Invoice, Problem } from './types.js';

/** The service refused the request, and did nothing. */
export class RefusedError extends Error {
  override readonly name = 'RefusedError';

  constructor(readonly problem: Problem) {
    super(`${problem.code}: ${problem.detail}`);
  }
}

/** The key was used before, with other data. `stored` is what it stands for; nothing of this request was kept. */
export class MismatchError<Stored = Invoice> extends Error {
  override readonly name = 'MismatchError';

  constructor(
    readonly stored: Stored,
    readonly fields: string[],
  ) {
    super(`This key was used before, with other data in: ${fields.join(', ')}.`);
  }
}

/** No final answer came, so the request may have taken effect. Send a keyed one again later, under the same key. */
export class UnknownOutcomeError extends Error {
  override readonly name = 'UnknownOutcomeError';

  constructor(
    readonly attempts: number,
    /** The last problem, or what kept the last attempt from getting an answer. */
    override readonly cause: unknown,
  ) {
    super(`No final answer after ${attempts} ${attempts === 1 ? 'attempt' : 'attempts'}.`);
  }
}
