export interface Fault {
  /** Such as `lines[0].vatRatePercent`. */
  path: string;
  message: string;
}

/** A well-formed request that a business rule refuses. HTTP answers it with 422. */
export class RuleViolation extends Error {
  constructor(
    readonly code: string,
    readonly faults: Fault[],
  ) {
    super(faults.map(({ path, message }) => `${path}: ${message}`).join(' '));
  }
}
