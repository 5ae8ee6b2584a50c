import { readFileSync } from 'node:fs';
import { tooManyDocuments } from '../../accounting/documents/document-archives.js';
import { problemOf, unavailable, type Problem, type ProblemBody } from '../../http/problem.js';
import { replyTo } from '../../idempotency/replies.js';
import { invoiceLost } from '../../tenants/hold.js';

interface Examples {
  routes: Record<string, { path?: Record<string, string>; body?: object; answer?: object }>;
  /** An answer to `Prefer: respond-async`. */
  accepted?: object;
  /** By code. */
  problems: Record<string, ProblemBody>;
}

/** Real exchanges. `test/contract/routes.test.js` records them, and `document.test.js` fails if one no longer fits. */
const recorded = JSON.parse(readFileSync('src/app/open-api/examples.json', 'utf8')) as Examples;

/** A healthy service with a few documents gives none of these, so they cannot be recorded. */
const ofTrouble = [
  problemOf(new Error()),
  unavailable(),
  invoiceLost('order-1001'),
  tooManyDocuments(),
  replyTo({ kind: 'inFlight' }, 'body') as Problem,
  replyTo({ kind: 'inFlight' }, 'reject') as Problem,
].map((problem) => [problem.code, problem.body('checkout-7f3a')]);

export const EXAMPLES: Examples = { ...recorded, problems: { ...recorded.problems, ...Object.fromEntries(ofTrouble) } };
