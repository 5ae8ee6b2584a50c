import { dayIn, type Day } from '../domain/calendar.js';
import { RuleViolation } from '../domain/rule-violation.js';
import type { Change } from '../tenants/tenants.service.js';
import { checkPeriodOpen } from './counters.js';

/** Closes the books through a past day. Doing so again changes nothing. */
export function closePeriod({ tenant, audit }: Change, through: Day): void {
  if (through >= dayIn(tenant.settings.timeZone, Date.now())) {
    throw new RuleViolation('PERIOD_NOT_OVER', [{ path: 'through', message: 'Must be a day in the past.' }]);
  }
  if (through === tenant.closedThrough) return;
  checkPeriodOpen(tenant, through, 'through');
  audit('period.closed', { before: tenant.closedThrough, through });
  tenant.closedThrough = through;
}
