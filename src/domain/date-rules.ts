import { addDays, type Day, type Period } from './calendar.js';
import type { InvoiceRequest } from './invoice-request.js';
import { hasAtMostTwoDecimals } from './money.js';
import type { Fault } from './rule-violation.js';

const MAX_DAYS_AHEAD = 31;

export function checkIssueDate(issueDate: Day, today: Day, faults: Fault[]): void {
  if (issueDate <= today || issueDate <= addDays(today, MAX_DAYS_AHEAD)) return;
  faults.push({ path: 'issueDate', message: `${issueDate} is more than ${MAX_DAYS_AHEAD} days after ${today}.` });
}

export function checkSupplyDates({ servicePeriod, lines }: InvoiceRequest, faults: Fault[]): void {
  const outer = servicePeriod && isInOrder(servicePeriod, 'servicePeriod', faults) ? servicePeriod : undefined;
  lines.forEach(({ servicePeriod: period }, index) => {
    if (!period) return;
    const path = `lines[${index}].servicePeriod`;
    if (isInOrder(period, path, faults) && outer && (period.from < outer.from || period.to > outer.to)) {
      faults.push({ path, message: `It must lie within the invoice's period, ${outer.from} to ${outer.to}.` });
    }
  });
}

function isInOrder({ from, to }: Period, path: string, faults: Fault[]): boolean {
  if (to < from) faults.push({ path: `${path}.to`, message: `The period ends before it begins on ${from}.` });
  return to >= from;
}

export function checkTerms(request: InvoiceRequest, issueDate: Day, dueDate: Day | undefined, faults: Fault[]): void {
  const { cashDiscount } = request;
  if (dueDate && dueDate < issueDate) {
    faults.push({ path: 'dueDate', message: `It is before the issue date, ${issueDate}.` });
  } else if (cashDiscount && dueDate && addDays(issueDate, cashDiscount.days) > dueDate) {
    const message = `The cash discount would outlast the due date, ${dueDate}. Send fewer days or a later dueDate.`;
    faults.push({ path: 'cashDiscount.days', message });
  }
  const percent = cashDiscount?.percent;
  if (percent !== undefined && !(percent > 0 && percent < 100 && hasAtMostTwoDecimals(percent))) {
    faults.push({ path: 'cashDiscount.percent', message: 'Send more than 0 and under 100, with up to two decimals.' });
  }
}
