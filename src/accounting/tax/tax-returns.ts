import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Attention } from '../../attention/attention.js';
import { AMENDMENT_TO_FILE } from '../../books/amendment-matters.js';
import { isOver } from '../../domain/tax/counting/amendments.js';
import { monthOf, quarterOf } from '../../domain/tax/counting/periods.js';
import type { Basis } from '../../domain/tax/counting/taxable.js';
import { ExchangeRates } from '../../vat/ecb/exchange-rates.js';
import { namesPositions, type Scope } from '../selection/scope.js';
import { converted, netted, ratesFor } from './oss-conversion.js';
import { replayedFigures } from './replayed-figures.js';
import { EC_SALES_LIST, OSS_RETURN, VAT_RETURN, type ReturnForm } from './return-forms.js';
import { returnTable, sumOfAll, type ReturnContent } from './return-table.js';
import { storedFigures, type StoredFigures } from './stored-figures.js';

/** The three returns, each with what has changed in it and in earlier ones. */
@Injectable()
export class TaxReturns implements OnModuleInit {
  constructor(
    private readonly attention: Attention,
    private readonly rates: ExchangeRates,
  ) {}

  /** Dismissing says that the amendment is filed. It must not silence the next change to that period. */
  onModuleInit(): void {
    this.attention.onDismiss.set(AMENDMENT_TO_FILE, ({ tenantId }, { key }) =>
      this.attention.settle(tenantId, AMENDMENT_TO_FILE, [key]),
    );
  }

  async vat(scope: Scope, basis: Basis) {
    const stored = await figuresFor(scope, basis, VAT_RETURN);
    // On the payment basis, money that never came was never taxed.
    const lowered = basis === 'payment' ? [] : stored.counted;
    const badDebts = sumOfAll(lowered.map((row) => ({ netCents: row.badDebtNetCents, vatCents: row.badDebtVatCents })));
    return returnTable(VAT_RETURN, stored, { ...amendedByMonth(scope, stored), badDebts });
  }

  async ecSales(scope: Scope, basis: Basis) {
    const stored = await figuresFor(scope, basis, EC_SALES_LIST);
    return returnTable(EC_SALES_LIST, stored, amendedByMonth(scope, stored));
  }

  /** A quarter's return is never filed again: what corrects it goes into a later one. */
  async oss(scope: Scope, basis: Basis) {
    const stored = await figuresFor(scope, basis, OSS_RETURN);
    const corrections = namesPositions(scope) ? [] : stored.amended.filter(({ quarter }) => quarter !== null);
    const rows = netted(
      stored.counted,
      corrections.filter((one) => one.countsInPeriod),
    );
    const amendments = netted(
      corrections.filter((one) => one.bookedInPeriod).map((one) => ({ ...one, period: one.quarter! })),
    );
    const exchangeRates = await ratesFor([...rows, ...amendments], this.rates);
    const changed = amendedByMonth(scope, stored).changedSinceClose;
    return returnTable(OSS_RETURN, stored, {
      rows: rows.map((row) => converted(row, exchangeRates)),
      amendments: amendments.map((row) => converted(row, exchangeRates)),
      changedSinceClose: changed?.filter(({ day }) => !isOver(quarterOf(day), stored.closedThrough)),
      exchangeRates,
    });
  }
}

async function figuresFor(scope: Scope, basis: Basis, { taxCases }: ReturnForm): Promise<StoredFigures> {
  const stored = await storedFigures(scope, basis, taxCases);
  if (namesPositions(scope))
    return { ...stored, head: scope.head, counted: await replayedFigures(scope, basis, taxCases) };
  // The sums are of a slightly later moment than the scope, and the answer's headers must name theirs.
  scope.head = stored.head;
  scope.selection.throughPosition = stored.head.position;
  return stored;
}

function amendedByMonth({ selection }: Scope, { counted, amended, closedThrough }: StoredFigures): ReturnContent {
  const late = amended.filter(({ quarter }) => quarter === null);
  const isClosed = closedThrough !== null && selection.to <= closedThrough;
  return {
    rows: counted,
    amendments: late
      .filter((one) => one.bookedInPeriod && one.monthWasClosed && !one.countsInPeriod)
      .map((one) => ({ ...one, period: monthOf(one.day) })),
    changedSinceClose: isClosed ? late.filter((one) => one.countsInPeriod && one.periodWasClosed) : undefined,
  };
}
