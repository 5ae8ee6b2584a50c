import { planOf, type Dto, type FieldPlan } from './field.js';
import { isAbsent, isRecord, type Form, type Reading } from './reading.js';
import { reference, text } from './text-forms.js';

/** Reads an object into a plain one that has its fields in the order of the DTO, and none that is absent. */
export function object<Value extends object>(dto: Dto<Value>): Form<Value> {
  let plan: Map<string, FieldPlan> | undefined;
  let fields: FieldPlan[] | undefined;
  let conditional: FieldPlan[] | undefined;
  let nothingGiven: unknown[] | undefined;
  return {
    read(value, reading) {
      if (!isRecord(value)) return reading.refuse('Must be a JSON object.');
      plan ??= planOf(dto);
      fields ??= [...plan.values()];
      conditional ??= fields.filter(({ condition }) => condition);
      // Most fields are absent, and asking an object for a name that it lacks is slow.
      const given = (nothingGiven ??= fields.map(() => undefined)).slice();
      for (const name in value) {
        const field = plan.get(name);
        if (field) given[field.index] = value[name];
        else if (reading.isHopeless) return undefined;
        else reading.refuseAt(name, unknownField(name, plan));
      }
      const faultsBefore = reading.faults.length;
      const result: Record<string, unknown> = {};
      for (const field of fields) {
        if (given[field.index] === undefined && field.optional) continue;
        const cleaned = readAt(
          field.name,
          field.condition ? unchecked(field.form) : field,
          given[field.index],
          reading,
        );
        if (cleaned !== undefined) result[field.name] = cleaned;
      }
      // A condition is asked last, and only about an object that is clean.
      if (reading.faults.length > faultsBefore) return result as Value;
      for (const { name, condition, constraints } of conditional) {
        if (!condition?.holds(result, result[name])) continue;
        reading.path.push(name);
        check({ optional: condition.optional, constraints }, result[name], reading);
        reading.path.pop();
      }
      return result as Value;
    },
    schema: { type: 'object' },
    dto,
  };
}

export function list<Value>(item: Form<Value>, limit: number): Form<Value[]> {
  const entry = { form: item, optional: false, constraints: [] };
  return {
    read(value, reading) {
      if (!Array.isArray(value)) return reading.refuse('Must be a JSON array.');
      if (value.length > limit) return reading.refuse(`Is over the limit of ${limit} entries.`);
      return value.map((given, index) => readAt(index, entry, given, reading) as Value);
    },
    schema: { type: 'array', maxItems: limit },
    item,
  };
}

/** A list whose order and repeats mean nothing. */
export function set<Value extends string>(item: Form<Value>, limit: number): Form<Value[]> {
  const entries = list(item, limit);
  return {
    ...entries,
    read(value, reading) {
      const cleaned = entries.read(value, reading);
      return cleaned && [...new Set(cleaned)].sort();
    },
  };
}

/** A list whose entries the route reads one by one, so that each can fail alone. */
export function unreadList(dto: Dto, limit: number): Form<unknown[]> {
  const entries = list(object(dto), limit);
  return {
    ...entries,
    read: (value, reading) => (Array.isArray(value) && value.length <= limit ? value : entries.read(value, reading)),
  };
}

const METADATA = { entries: 50, keyLength: 100, valueLength: 500 };

export const metadata: Form<Record<string, string>> = {
  read(value, reading) {
    // PHP writes an empty map as [].
    if (Array.isArray(value) && value.length === 0) return undefined;
    if (!isRecord(value)) return reading.refuse('Must be a JSON object of texts.');
    const names = Object.keys(value).sort();
    if (names.length > METADATA.entries) return reading.refuse(`Is over the limit of ${METADATA.entries} entries.`);
    const result: Record<string, string> = {};
    for (const given of names) {
      const name = text.read(given, reading);
      if (!name || name.length > METADATA.keyLength || name === '__proto__' || Object.hasOwn(result, name)) {
        reading.refuseAt(given, `A name must be unique, 1 to ${METADATA.keyLength} characters, and not __proto__.`);
        continue;
      }
      const entry = readAt(name, unchecked(reference), value[given], reading);
      if (typeof entry !== 'string') continue;
      if (entry.length <= METADATA.valueLength) result[name] = entry;
      else reading.refuseAt(name, `Is over the limit of ${METADATA.valueLength} characters.`);
    }
    return result;
  },
  schema: { type: 'object', additionalProperties: { type: 'string', maxLength: METADATA.valueLength } },
};

type Slot = Pick<FieldPlan, 'form' | 'optional' | 'constraints'>;

const unchecked = (form: Form): Slot => ({ form, optional: true, constraints: [] });

function readAt(step: string | number, slot: Slot, given: unknown, reading: Reading) {
  const faultsBefore = reading.faults.length;
  reading.path.push(step);
  const cleaned = isAbsent(given) ? undefined : slot.form.read(given, reading);
  if (reading.faults.length === faultsBefore) check(slot, cleaned, reading);
  reading.path.pop();
  return cleaned;
}

function check({ optional, constraints }: Omit<Slot, 'form'>, cleaned: unknown, reading: Reading): void {
  if (cleaned !== undefined) for (const constraint of constraints) constraint.check(cleaned, reading);
  else if (!optional) reading.refuse('Is required.');
}

function unknownField(name: string, plan: Map<string, FieldPlan>): string {
  const plain = name.replaceAll('_', '').toLowerCase();
  for (const known of plan.keys()) {
    if (plain && known.toLowerCase().startsWith(plain)) return `Unknown field. Did you mean "${known}"?`;
  }
  return 'Unknown field.';
}
