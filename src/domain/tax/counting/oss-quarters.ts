import type { Day } from '../../calendar.js';
import { supplyDateOf } from '../../supply.js';
import { countingDays, inOwnCurrency, Movements } from './movements.js';
import { cutTo, isNothing, less, type Part } from './parts.js';
import { earlier, quarterOf } from './periods.js';
import { isOss, type Sale } from './sale.js';
import { taxableAsOf } from './taxable.js';

/** What a quarter's return still holds of a sale. */
interface Filed {
  quarter: string;
  grossCents: number;
}

/** A sale's OSS movements by the quarter that they belong to. */
export type OssQuarters = Map<string, Movements>;

/** The OSS return takes no negative sales: what lowers a sale corrects the quarters that it was filed in, the last first. */
export function addOssQuarters(quarters: OssQuarters, versions: Sale[], times = 1): void {
  const sale = versions.at(-1);
  if (!sale || !isOss(sale)) return;
  const filedByLabel = new Map<string, Filed[]>();
  let before: Part[] = [];
  for (const day of countingDays(versions)) {
    const counted = taxableAsOf(versions, day, 'supply').counted.filter(({ label }) => label.taxCase === 'oss');
    for (const change of less(counted, before).filter((part) => !isNothing(part))) {
      for (const [quarter, part] of shareOut(sale, day, change, filedByLabel.getOrInsert(change.label.key, []))) {
        const movements = quarters.getOrInsertComputed(quarter, () => new Movements());
        movements.addParts(day, 'supply', [part], times);
        movements.addParts(day, 'foreign', inOwnCurrency([part]), times);
      }
    }
    before = counted;
  }
}

function* shareOut(sale: Sale, day: Day, change: Part, filed: Filed[]): Generator<[string, Part]> {
  const undoesWriteOff = sale.settlements.some((entry) => entry.reason && entry.day === day);
  if (filed.length === 0 || (change.grossCents > 0 && !undoesWriteOff)) {
    const soldOn = change.grossCents < 0 ? earlier(day, supplyDateOf(sale.invoice)) : day;
    filed.push({ quarter: quarterOf(soldOn), grossCents: 0 });
  }
  for (let rest = change; ; filed.pop()) {
    const last = filed.at(-1)!;
    if (filed.length === 1 || last.grossCents + rest.grossCents >= 0) {
      last.grossCents += rest.grossCents;
      return yield [last.quarter, rest];
    }
    const taken = cutTo(rest, 0 - last.grossCents);
    yield [last.quarter, taken];
    rest = less([rest], [taken])[0]!;
  }
}
