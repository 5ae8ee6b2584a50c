import { addDays, yearOf, type Day, type Period } from '../domain/calendar.js';
import { draftInvoice } from '../domain/draft-invoice.js';
import type { InvoiceRequest } from '../domain/invoice-request.js';
import type { Draft } from '../domain/invoice.js';
import { RuleViolation, type Fault } from '../domain/rule-violation.js';
import { RULE_VIOLATION } from '../domain/total-rules.js';
import { patternFor } from '../numbering/counters.js';
import { draftContextOf } from '../tenants/settings.js';
import type { Tenant } from '../tenants/tenant.entity.js';
import { periodsOf } from './periods.js';
import type { ScheduleDto } from './schedule.dto.js';
import type { ScheduleRow } from './schedule.entity.js';

/** These would be wrong from the second period on. */
const OF_ONE_SALE = [
  'issueDate',
  'deliveryDate',
  'servicePeriod',
  'dueDate',
  'payments',
  'aliasKeys',
  'deducts',
] as const;
const MAX_YEARS = 10;

/** It is dated the day it is issued, so catching up never reaches into a closed month. */
export function draftFor(invoice: InvoiceRequest, servicePeriod: Period, tenant: Tenant, today: Day): Draft {
  return draftInvoice({ ...invoice, servicePeriod }, draftContextOf(tenant, today));
}

/** Throws what the next invoice would, so that a fault shows now and not months later. */
export function checkSchedule(schedule: ScheduleDto, before: ScheduleRow | null, tenant: Tenant, today: Day): void {
  const { invoice, startsOn, endsOn } = schedule;
  const faults: Fault[] = [];
  for (const field of OF_ONE_SALE) {
    const message = 'Leave it out. A schedule sets the dates, and the setting paymentTermsDays the due date.';
    if (invoice[field] !== undefined) faults.push({ path: `invoice.${field}`, message });
  }
  for (const [index, { servicePeriod }] of invoice.lines.entries()) {
    if (servicePeriod) faults.push({ path: `invoice.lines[${index}].servicePeriod`, message: 'Leave it out.' });
  }
  if (endsOn && endsOn < startsOn) faults.push({ path: 'endsOn', message: `It is before the start, ${startsOn}.` });
  if (startsOn !== before?.startsOn && Math.abs(yearOf(startsOn) - yearOf(today)) > MAX_YEARS) {
    faults.push({ path: 'startsOn', message: `It is over ${MAX_YEARS} years from today.` });
  }
  if (faults.length > 0) throw new RuleViolation(RULE_VIOLATION, faults);

  const [next] = periodsOf({ ...schedule, endsOn: undefined }, before?.invoicedThrough);
  if (before?.invoicedThrough) checkGoesOn(startsOn, next!, before, before.invoicedThrough);
  try {
    patternFor(tenant, draftFor(invoice, next!, tenant, today));
  } catch (error) {
    if (!(error instanceof RuleViolation)) throw error;
    throw new RuleViolation(
      error.code,
      error.faults.map((fault) => ({ ...fault, path: `invoice.${fault.path}` })),
    );
  }
}

/** A changed rhythm must neither bill a day twice nor skip one unnoticed. */
function checkGoesOn(startsOn: Day, next: Period, before: ScheduleRow, invoicedThrough: Day): void {
  const firstFree = addDays(invoicedThrough, 1);
  if (startsOn >= firstFree || (next.from === firstFree && startsOn >= before.startsOn)) return;
  const message = `It has been invoiced from ${before.startsOn} through ${invoicedThrough}. Start it on ${firstFree} or later.`;
  throw new RuleViolation('SCHEDULE_OVERLAP', [{ path: 'startsOn', message }]);
}
