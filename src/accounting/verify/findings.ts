export type Chain = 'documents' | 'payments';

export type FaultCode =
  | 'MISSING'
  | 'HASH_MISMATCH'
  | 'HEAD_MISMATCH'
  | 'EARLIER_HEAD_MISMATCH'
  | 'TAIL_CUT_OFF'
  | 'COLUMN_MISMATCH'
  | 'STRAY_ROW'
  | 'TABLE_MISMATCH'
  | 'UNREADABLE';

export interface ChainProblem {
  chain: Chain;
  /** In that chain. */
  position: number;
  /** Of the document, where it is known. */
  number: string | null;
  fault: FaultCode;
  detail: string;
}

const MAX_LISTED = 1_000;

/** Counts every problem and keeps the first ones. */
export class Findings {
  private readonly problems: ChainProblem[] = [];
  private count = 0;

  add(chain: Chain, at: { position: number; number?: string }, fault: FaultCode, detail: string): void {
    if (++this.count > MAX_LISTED) return;
    this.problems.push({ chain, position: at.position, number: at.number ?? null, fault, detail });
  }

  summary() {
    return { ok: this.count === 0, problemCount: this.count, problems: this.problems };
  }
}
