import { chainHash, GENESIS_HASH } from '../../ledger/hash-chain.js';
import type { Chain, Findings } from './findings.js';

export interface Link {
  position: number;
  hash: string;
}

export const BEFORE_FIRST: Link = { position: 0, hash: GENESIS_HASH };

/** Follows one chain link by link, from the database or from an export. */
export class ChainCheck {
  links = 0;

  /** `earlier` is a head noted at some time, which the chain must still pass through. */
  constructor(
    private readonly chain: Chain,
    private readonly findings: Findings,
    private last: Link = BEFORE_FIRST,
    private readonly earlier?: Link,
  ) {
    this.compareWithEarlier(last);
  }

  add(link: Link & { number?: string }, text: string): void {
    this.links++;
    if (link.position <= this.last.position) {
      return this.findings.add(this.chain, link, 'STRAY_ROW', 'This position is repeated or out of order.');
    }
    if (link.position > this.last.position + 1) {
      this.reportMissing(link.position - 1);
    } else if (chainHash(this.last.hash, text) !== link.hash) {
      this.findings.add(
        this.chain,
        link,
        'HASH_MISMATCH',
        'The hash does not follow from the text and the hash before.',
      );
    }
    this.compareWithEarlier(link);
    // Going on from the stored hash reports a change where it is, and not again at every later link.
    this.last = link;
  }

  /** `head` is where the chain is said to end. */
  end(head: Link): void {
    if (this.last.position < head.position) {
      this.reportMissing(head.position);
    } else if (this.last.position > head.position || this.last.hash !== head.hash) {
      this.findings.add(this.chain, this.last, 'HEAD_MISMATCH', 'The chain does not end in the recorded head.');
    }
    if (this.earlier && this.earlier.position > this.last.position) {
      const detail = `The chain ends at position ${this.last.position}, but once reached ${this.earlier.position}.`;
      this.findings.add(this.chain, this.earlier, 'TAIL_CUT_OFF', detail);
    }
  }

  private compareWithEarlier(link: Link): void {
    if (link.position !== this.earlier?.position || link.hash === this.earlier.hash) return;
    this.findings.add(this.chain, link, 'EARLIER_HEAD_MISMATCH', 'This position had another hash when it was noted.');
  }

  private reportMissing(through: number): void {
    const position = this.last.position + 1;
    const what = position === through ? `Position ${position} is` : `Positions ${position} to ${through} are`;
    this.findings.add(this.chain, { position }, 'MISSING', `${what} missing.`);
  }
}
