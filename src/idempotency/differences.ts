import { planOf } from '../http/input/field.js';
import { isRecord, pathText, type Form } from '../http/input/reading.js';

type Path = (string | number)[];

/**
 * The paths at which two cleaned requests differ. A constant default counts the same whether it is written out or
 * not, and so does an empty list or object. That also keeps a field added by a later release from making a mismatch.
 */
export function differences(form: Partial<Form> | undefined, one: unknown, other: unknown, path: Path = []): string[] {
  if (Array.isArray(one) || Array.isArray(other)) {
    const [left, right] = [Array.isArray(one) ? one : [], Array.isArray(other) ? other : []];
    return Array.from({ length: Math.max(left.length, right.length) }).flatMap((_, index) =>
      index < left.length && index < right.length
        ? differences(form?.item, left[index], right[index], [...path, index])
        : pathText([...path, index]),
    );
  }
  if (isRecord(one) || isRecord(other)) {
    const [left, right] = [fieldsOf(one), fieldsOf(other)];
    return [...new Set([...left.keys(), ...right.keys()])].flatMap((name) => {
      const field = form?.dto && planOf(form.dto).get(name);
      const fallback = field?.default;
      return differences(field?.form, left.get(name) ?? fallback, right.get(name) ?? fallback, [...path, name]);
    });
  }
  return (one ?? undefined) === (other ?? undefined) ? [] : [pathText(path)];
}

function fieldsOf(value: unknown): Map<string, unknown> {
  return new Map(isRecord(value) ? Object.entries(value) : []);
}
