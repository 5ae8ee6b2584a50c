import { historyAt } from '../../books/history.js';
import { figuresOf, Movements, type Movement } from '../../domain/tax/counting/movements.js';
import type { CountedCase } from '../../domain/tax/counting/parts.js';
import { versionsOf, type History } from '../../domain/tax/counting/sale.js';
import type { Basis } from '../../domain/tax/counting/taxable.js';
import type { Scope } from '../selection/scope.js';
import { salesOfPeriod } from '../selection/selected-sales.js';
import type { StoredFigures } from './stored-figures.js';

/** What the selected documents of a sale, with the payments on them, move in the period. */
export function movementsIn({ selection }: Scope, history: History): Movement[] {
  const movements = new Movements();
  for (const [position, times] of [
    [selection.throughPosition, 1],
    [Math.min(selection.afterPosition, selection.throughPosition), -1],
  ] as const) {
    const known = historyAt(history, position, Infinity);
    movements.addSale(known, versionsOf(known), times);
  }
  return movements.list().filter(({ day }) => day >= selection.from && day <= selection.to);
}

/** The stored sums know no positions, so for those each sale is counted afresh. */
export async function replayedFigures(scope: Scope, basis: Basis, only?: CountedCase[]) {
  const sums = new Movements();
  for await (const histories of salesOfPeriod(scope)) {
    for (const history of histories) for (const movement of movementsIn(scope, history)) sums.add(movement);
  }
  const movements = sums.list().filter(({ label }) => only?.includes(label.taxCase) ?? true);
  return movements.map((movement): StoredFigures['counted'][number] => {
    const [foreign, badDebt] = [figuresOf(movement, 'foreign'), figuresOf(movement, 'bad_debt')];
    return {
      ...movement.label,
      day: movement.day,
      ...figuresOf(movement, basis),
      foreignNetCents: foreign.netCents,
      foreignVatCents: foreign.vatCents,
      badDebtNetCents: badDebt.netCents,
      badDebtVatCents: badDebt.vatCents,
    };
  });
}
