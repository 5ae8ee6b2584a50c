// Each block has a Bloom filter of its text. A search reads the filters, and then only the few blocks that can match.

/** Just under what fits a page of PostgreSQL. Changing this or the hash needs a migration that empties the blocks. */
const SIGNATURE_BYTES = 7800;
const LONGEST_GRAM = 4;

/** Calls `mark` with the bit of every piece of `text` that has one to four characters. */
function forEachBit(text: string, mark: (bit: number, length: number) => void): void {
  for (let start = 0; start < text.length; start++) {
    let hash = 0x811c9dc5;
    for (let length = 1; length <= LONGEST_GRAM && start + length <= text.length; length++) {
      hash = Math.imul(hash ^ text.charCodeAt(start + length - 1), 0x01000193);
      mark((hash >>> 1) % (SIGNATURE_BYTES * 8), length);
    }
  }
}

/** Bits are numbered as PostgreSQL's `get_bit` numbers them. */
export function signatureOf(lines: string): Buffer {
  const signature = Buffer.alloc(SIGNATURE_BYTES);
  forEachBit(lines, (bit) => ((signature[bit >> 3] as number) |= 1 << (bit & 7)));
  return signature;
}

/** Bits that every signature of a text that holds all `needles` has set, the most telling first. */
export function bitsOf(needles: string[], atMost: number): number[] {
  const marks: { bit: number; length: number }[] = [];
  for (const needle of needles) forEachBit(needle, (bit, length) => marks.push({ bit, length }));
  // The end of a number or an id differs more between documents than its beginning.
  marks.reverse().sort((one, other) => other.length - one.length);
  return [...new Set(marks.map(({ bit }) => bit))].slice(0, atMost);
}
