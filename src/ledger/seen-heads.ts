import type { LedgerHead } from './ledger.js';

export interface Sighting {
  tenantId: string;
  head: LedgerHead;
  /** In milliseconds since 1970. */
  at: number;
}

/** A ledger only goes forward, unless its database is set back. */
export function isBehind(head: LedgerHead, seen: LedgerHead): boolean {
  return (
    head.version < seen.version ||
    head.position < seen.position ||
    head.paymentPosition < seen.paymentPosition ||
    (head.position === seen.position && head.hash !== seen.hash)
  );
}

/** The heads that this instance has committed. They let it notice a database that was set back under it. */
export class SeenHeads {
  /** Hears of each head that has moved, before anyone is answered. */
  onMoved: (sighting: Sighting) => void = () => {};
  /** Looks for a rewind, and holds the tenants if there was one. */
  onReview: (sighting?: Sighting) => Promise<void> = async () => {};
  private readonly sightings = new Map<string, Sighting>();
  private doubts = 0;
  private doubtsReviewed = 0;

  /** The database has been away, and may be another by now. No head counts until that has been reviewed. */
  doubt(): void {
    this.doubts++;
  }

  /** Call it after the commit. */
  remember(tenantId: string, head: LedgerHead): void {
    const before = this.sightings.get(tenantId);
    const sighting = { tenantId, head: { ...head }, at: Date.now() };
    if (before && !isBehind(before.head, head)) return;
    this.sightings.set(tenantId, sighting);
    this.onMoved(sighting);
  }

  /** If so, decide nothing on this locked head: roll back, call `review`, and lock again. */
  isSetBack(tenantId: string, head: LedgerHead): boolean {
    const seen = this.sightings.get(tenantId);
    return this.doubts > this.doubtsReviewed || (seen !== undefined && isBehind(head, seen.head));
  }

  /** Never call it while holding a connection. */
  async review(tenantId: string): Promise<void> {
    const { doubts } = this;
    await this.onReview(this.sightings.get(tenantId));
    this.doubtsReviewed = Math.max(doubts, this.doubtsReviewed);
    this.sightings.delete(tenantId);
  }
}
