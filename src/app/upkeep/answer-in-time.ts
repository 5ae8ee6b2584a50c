import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 3000;

/** The answer, or nothing if it fails or is late: a monitor must hear from the service when the database does not. */
export function answerInTime<Answer>(question: Promise<Answer>): Promise<Answer | undefined> {
  return Promise.race([question.catch(() => undefined), sleep(PATIENCE_MS, undefined, { ref: false })]);
}
