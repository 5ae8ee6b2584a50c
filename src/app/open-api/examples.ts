import { readFileSync } from 'node:fs';

/** A real exchange with a route. */
export interface Example {
  path?: Record<string, string>;
  body?: unknown;
  /** By status. */
  answers: Record<string, unknown>;
}

/** By route. `test/contract/routes.test.js` records them, and fails if one no longer fits its route. */
export const EXAMPLES = JSON.parse(readFileSync('src/app/open-api/examples.json', 'utf8')) as Record<string, Example>;
