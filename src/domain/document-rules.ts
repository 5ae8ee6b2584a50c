import type { Draft } from './invoice.js';
import type { Fault } from './rule-violation.js';

/** What is wrong with a finished invoice as a document. It is asked before a number is drawn. */
export function documentFaults(_draft: Draft): Fault[] {
  return [];
}
