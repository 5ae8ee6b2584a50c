import type { Day } from '../../calendar.js';
import { kindOf } from '../../document-kinds.js';
import type { Line } from '../../invoice.js';
import { sumOf } from '../../money.js';
import { cutTo, type Label, type Part } from './parts.js';
import { earlier, later, monthEnd } from './periods.js';
import type { Sale } from './sale.js';

type Dated = Pick<Line, 'servicePeriod'>;

const WHOLE_INVOICE: Dated = {};

function periodOf({ invoice }: Sale, { servicePeriod }: Dated) {
  return servicePeriod ?? (invoice.deliveryDate ? undefined : invoice.servicePeriod);
}

function supplyDay(sale: Sale, line: Dated): Day {
  return periodOf(sale, line)?.to ?? sale.invoice.deliveryDate ?? sale.issueDate;
}

/** The day from which a line counts, paid or not. */
function dueDay(sale: Sale, { taxCase }: Label, line: Dated): Day {
  const { invoice, issueDate } = sale;
  // A credit note for another tool's invoice.
  if (kindOf(invoice).sign < 0) return issueDate;
  const supplied = supplyDay(sale, line);
  if (taxCase === 'intraEuGoods') return earlier(issueDate, monthEnd(supplied, 1));
  const period = periodOf(sale, line);
  // Else a year that is invoiced ahead, and whose payment nobody records, would be taxed a year late.
  return period && issueDate < period.to && taxCase !== 'euService' ? later(period.from, issueDate) : supplied;
}

/** The lines under a label, if any of them has a period of its own. */
function datedLines({ invoice }: Sale, { taxCase, vatRatePercent }: Label): Line[] | undefined {
  if (!invoice.lines.some((line) => line.servicePeriod)) return undefined;
  const lines = invoice.lines.filter(
    (line) =>
      line.taxCase === taxCase && (taxCase === 'margin' || line.vatRatePercent === vatRatePercent) && !line.deducts,
  );
  return lines.length > 0 ? lines : undefined;
}

/** The days on which something under a label begins to count. */
export function dueDays(sale: Sale, label: Label): Day[] {
  return (datedLines(sale, label) ?? [WHOLE_INVOICE]).map((line) => dueDay(sale, label, line));
}

export function lastSupplyDay(sale: Sale, label: Label): Day {
  return (datedLines(sale, label) ?? [WHOLE_INVOICE]).map((line) => supplyDay(sale, line)).reduce(later);
}

/** As much of a part as counts by a day, paid or not: all of it, nothing, or the share of the lines that do. */
export function duePart(sale: Sale, part: Part, day: Day): Part | undefined {
  const lines = datedLines(sale, part.label);
  const isDue = (line: Dated) => dueDay(sale, part.label, line) <= day;
  if (!lines) return isDue(WHOLE_INVOICE) ? part : undefined;
  const due = lines.filter(isDue);
  if (due.length === lines.length) return part;

  const returned = returnedQuantities(sale, day);
  const weight = (line: Line) => line.netCents * (1 - (returned.get(line) ?? 0) / (line.quantity || 1));
  const share = sumOf(due, weight) / sumOf(lines, weight);
  return share > 0 ? cutTo(part, Math.round(part.grossCents * Math.min(share, 1))) : undefined;
}

function returnedQuantities({ invoice, credits }: Sale, day: Day): Map<Line | undefined, number> {
  const returned = new Map<Line | undefined, number>();
  for (const { document } of credits) {
    if (document.corrects?.id !== invoice.id || document.issueDate > day) continue;
    for (const item of document.credited?.quantities ?? []) {
      const line = 'line' in item ? invoice.lines[item.line] : undefined;
      returned.set(line, (returned.get(line) ?? 0) + item.quantity);
    }
  }
  return returned;
}
