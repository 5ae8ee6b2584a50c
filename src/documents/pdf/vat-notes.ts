import type { Draft, TaxTreatment } from '../../domain/invoice.js';
import { legalTextOf } from '../../domain/tax-case.js';

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

export function isTaxed({ vatCategory }: TaxTreatment): boolean {
  return vatCategory === 'S' || vatCategory === 'Z';
}

/** Whether rates are printed at all. Where none applies, even "0 %" would suggest a VAT that is not there. */
export function showsVat({ vatBreakdown }: Draft): boolean {
  return vatBreakdown.length > 1 || vatBreakdown.some(isTaxed);
}

/** Ties a line to the note that says why it has no VAT, on a document where that is not true of all lines. */
export function vatMarker({ vatBreakdown, language }: Draft, { vatCategory, taxCase }: TaxTreatment): string {
  if (vatCategory === 'S' || vatBreakdown.length === 1) return '';
  const place = vatBreakdown.filter((group) => legalTextOf(group, language)).findIndex((g) => g.taxCase === taxCase);
  return place < 0 ? '' : String(place + 1).replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]!);
}

export function vatNotes(draft: Draft): string[] {
  return draft.vatBreakdown.flatMap((group) => {
    const note = legalTextOf(group, draft.language);
    return note ? `${vatMarker(draft, group)} ${note}`.trimStart() : [];
  });
}
