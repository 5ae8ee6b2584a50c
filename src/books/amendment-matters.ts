import type { Matter } from '../attention/matter.js';
import type { Day } from '../domain/calendar.js';
import { isOver, type Amendment } from '../domain/tax/counting/amendments.js';
import { hasAny } from '../domain/tax/counting/movements.js';
import { isEcSale } from '../domain/tax/counting/parts.js';
import { daysOf, monthOf, quarterOf } from '../domain/tax/counting/periods.js';
import type { Basis } from '../domain/tax/counting/taxable.js';

export const AMENDMENT_TO_FILE = 'amendmentToFile';

const REMEDIES = {
  vat: 'File an amended VAT return; "changedSinceClose" in its report says by how much.',
  'ec-sales': 'File an amended EC sales list; "changedSinceClose" in its report says by how much.',
  oss: 'File the "amendments" of the current quarter\'s report as corrections with the next OSS return.',
};

/** One for each closed return that has changed. A credit on an earlier OSS quarter is routine, and raises none. */
export function amendmentMatters(amendments: Amendment[], basis: Basis, closedThrough: Day | null): Matter[] {
  const matters = new Map<string, Matter>();
  for (const amendment of amendments) {
    const { day, label, quarter } = amendment;
    const period = label.taxCase === 'oss' ? quarterOf(day) : monthOf(day);
    if (quarter || !hasAny(amendment, [basis]) || !isOver(period, closedThrough)) continue;
    const reports: (keyof typeof REMEDIES)[] =
      label.taxCase === 'oss' ? ['oss'] : isEcSale(label.taxCase) ? ['vat', 'ec-sales'] : ['vat'];
    for (const report of reports) {
      const key = `${report} ${period}`;
      const detail = `The figures of ${period} have changed since it was closed. ${REMEDIES[report]}`;
      matters.set(key, { kind: AMENDMENT_TO_FILE, key, detail, subject: { report, period, ...daysOf(period) } });
    }
  }
  return [...matters.values()];
}
