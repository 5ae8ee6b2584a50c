import type { Draft, TaxTreatment } from '../../domain/invoice.js';
import { legalTextOf } from '../../domain/tax-case.js';

const MARKERS = '¹²³⁴⁵⁶⁷⁸⁹';

/** Whether rates are printed at all. Where none applies, even "0 %" would suggest a VAT that is not there. */
export function showsVat({ vatBreakdown }: Draft): boolean {
  return vatBreakdown.length > 1 || vatBreakdown.some(({ vatCategory }) => vatCategory === 'S' || vatCategory === 'Z');
}

/** Ties a line to the note that says why it has no VAT, on a document where that is not true of all lines. */
export function vatMarker({ vatBreakdown }: Draft, { vatCategory }: TaxTreatment): string {
  if (vatCategory === 'S' || vatBreakdown.length === 1) return '';
  const untaxed = vatBreakdown.filter((group) => group.vatCategory !== 'S');
  return MARKERS.charAt(untaxed.findIndex((group) => group.vatCategory === vatCategory));
}

export function vatNotes(draft: Draft): string[] {
  return draft.vatBreakdown.flatMap((group) => {
    const note = legalTextOf(group, draft.language);
    return note ? `${vatMarker(draft, group)} ${note}`.trimStart() : [];
  });
}
