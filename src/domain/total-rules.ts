import type { Fault } from './rule-violation.js';

/** The code of a refusal that the API gives no name of its own. */
export const RULE_VIOLATION = 'RULE_VIOLATION';

export function totalMismatch(expectedGrossCents: number | undefined, grossCents: number): Fault | undefined {
  if (expectedGrossCents === undefined || expectedGrossCents === grossCents) return undefined;
  return { path: 'expectedGrossCents', message: `The total is ${grossCents} cents, not ${expectedGrossCents}.` };
}
