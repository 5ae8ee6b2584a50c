import { minorUnitDigits } from '../../../domain/money.js';
import { decimal } from '../core/format.js';
import { amount, isUnreadable } from '../forms/notations.js';

/**
 * A draft holds minor units, so another currency means reading each of its amounts again as it was typed.
 * One with too many decimals is not rounded: it stays as text, and its field refuses it.
 */
export function retyped<Values>(values: Values, from: string, to: string): Values {
  function textOf(held: unknown): string | undefined {
    if (isUnreadable(held)) return held.unreadable;
    if (typeof held !== 'number') return undefined;
    const digits = minorUnitDigits(from);
    const options = { minimumFractionDigits: 0, maximumFractionDigits: digits, useGrouping: false };
    return decimal(held / 10 ** digits, options);
  }
  function walk(held: unknown, name = ''): unknown {
    const text = name.endsWith('Cents') ? textOf(held) : undefined;
    if (text !== undefined) {
      const read = amount(to).read(text);
      return read instanceof Error ? { unreadable: text } : read;
    }
    if (Array.isArray(held)) return held.map((entry) => walk(entry));
    if (!(held instanceof Object)) return held;
    return Object.fromEntries(Object.entries(held).map(([key, inner]) => [key, walk(inner, key)]));
  }
  return walk(values) as Values;
}
