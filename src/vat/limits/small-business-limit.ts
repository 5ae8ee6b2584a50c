import type { Book } from '../../books/book.js';
import { yearOf } from '../../domain/calendar.js';
import { signed } from '../../domain/document-kinds.js';
import type { Draft } from '../../domain/invoice.js';
import { formatDecimal, scale } from '../../domain/money.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import {
  NEAR,
  SMALL_BUSINESS,
  SMALL_BUSINESS_CASES,
  smallBusinessTurnoverOf,
  yearOfSupply,
} from '../../domain/tax/turnover.js';
import { Tally, type Circumstances, type Verdict } from './tally.js';

export const SMALL_BUSINESS_LIMIT = 'smallBusinessLimit';

/** The money received is what the VAT report counts on the cash basis. */
const RECEIVED = `
  SELECT position, (
    SELECT coalesce(json_agg(json_build_array(year, cents)), '[]') FROM (
      SELECT extract(year FROM day) AS year, sum(payment_net) AS cents FROM tax_sums
      WHERE tenant_id = $1 AND span = 'day' AND day BETWEEN $2 AND $3 AND tax_case = ANY($4) GROUP BY 1) AS received) AS years
  FROM ledgers WHERE tenant_id = $1`;

const tally = new Tally(
  async ({ manager, tenant }, year) =>
    (await manager.query(RECEIVED, [tenant.id, `${year - 1}-01-01`, `${year}-12-31`, SMALL_BUSINESS_CASES]))[0],
  (_, document) =>
    (document.replaces || document.totals.grossCents <= 0 ? [] : document.payments).map(({ paidOn, amountCents }) => [
      yearOf(paidOn),
      signed(document, scale(smallBusinessTurnoverOf(document), amountCents, document.totals.grossCents)),
    ]),
);

/** The sale that crosses this year's limit is taxed in full (§ 19 Abs. 1 UStG). */
export async function checkSmallBusinessLimit(
  book: Book,
  draft: Draft,
  given: Circumstances,
): Promise<Verdict | undefined> {
  if (!draft.seller.smallBusiness) return undefined;
  const at = draft.lines.findIndex(({ taxCase }) => taxCase === 'smallBusiness');
  const supplyYear = yearOfSupply(draft);
  if (at < 0 || supplyYear < SMALL_BUSINESS.since) return undefined;
  const addedCents = smallBusinessTurnoverOf(draft) - (given.replaces ? smallBusinessTurnoverOf(given.replaces) : 0);
  const { lastYearCents, thisYearCents } = await tally.of(book, supplyYear);
  const standing = standingOf(supplyYear, lastYearCents, thisYearCents + addedCents);
  if (!standing) return undefined;

  const { year, receivedCents, limitCents, exceeded } = standing;
  const when = limitCents === SMALL_BUSINESS.thisYearCents ? 'at once' : `from ${year + 1}`;
  const detail =
    `Turnover in ${year} comes to ${formatDecimal(receivedCents, 'EUR')} EUR. Past ${limitCents / 100} EUR a small ` +
    `business must charge VAT ${when} (§ 19 UStG). Then set seller.smallBusiness to false.`;
  if (exceeded && addedCents > 0 && !given.vatCharged) {
    throw new RuleViolation('SMALL_BUSINESS_LIMIT', [{ path: `lines[${at}]`, message: detail }]);
  }
  const stages = [`${year} ${SMALL_BUSINESS.lastYearCents}`, `${year} ${SMALL_BUSINESS.thisYearCents}`];
  const key = `${year} ${exceeded ? 'exceeded' : limitCents}`;
  return {
    warning: { code: exceeded ? 'SMALL_BUSINESS_LIMIT' : 'SMALL_BUSINESS_LIMIT_NEAR', detail },
    matter: { kind: SMALL_BUSINESS_LIMIT, key, detail, subject: standing },
    outdates: stages.filter((stage) => stage !== key),
  };
}

/** The limit that is passed or near, if any. The lower one is near already in the year that it will judge. */
function standingOf(year: number, lastYearCents: number, receivedCents: number) {
  const { lastYearCents: lower, thisYearCents: upper } = SMALL_BUSINESS;
  if (lastYearCents > lower) return { year: year - 1, receivedCents: lastYearCents, limitCents: lower, exceeded: true };
  const limitCents = [upper, lower].find((limit) => receivedCents >= NEAR * limit);
  return limitCents ? { year, receivedCents, limitCents, exceeded: receivedCents > upper } : undefined;
}
