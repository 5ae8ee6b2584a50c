import { rulesOf, type Rules } from './constraints.js';
import type { Form } from './reading.js';

/** A class whose properties carry `@Field` and, for further limits, class-validator's decorators. */
export type Dto<Value extends object = object> = new () => Value;

export interface FieldOptions {
  description?: string;
  example?: unknown;
  /** The constant that leaving the field out stands for. The reader does not fill it in. */
  default?: string | number | boolean;
}

export type { Constraint } from './constraints.js';

export interface FieldPlan extends FieldOptions, Rules {
  name: string;
  /** Its place among the fields of its DTO. */
  index: number;
  form: Form;
}

type Declaration = FieldOptions & { form: Form };

const declarations = new Map<object, Map<string, Declaration>>();
const plans = new Map<Dto, Map<string, FieldPlan>>();

/** Declares a request field and its form. It is required unless it has `@IsOptional()` or a default. */
export function Field(form: Form, options: FieldOptions | string = {}): PropertyDecorator {
  return ({ constructor }, name) => {
    const declaration = { form, ...(typeof options === 'string' ? { description: options } : options) };
    declarations.getOrInsertComputed(constructor, () => new Map()).set(String(name), declaration);
  };
}

/**
 * A DTO's fields with their constraints, worked out once. class-validator's own `validate` works them out for every
 * object, which costs more than all the rest of issuing an invoice.
 */
export function planOf(dto: Dto): Map<string, FieldPlan> {
  return plans.getOrInsertComputed(dto, () => {
    const fields = [...new Map(declarationsOf(dto))];
    const rules = rulesOf(dto, new Map(fields.map(([name, { form }]) => [name, form])));
    return new Map(
      fields.map(([name, declaration], index) => {
        const own = rules.get(name) as Rules;
        const optional = own.optional || declaration.default !== undefined;
        return [name, { name, index, ...declaration, ...own, optional }];
      }),
    );
  });
}

/** Throws if any DTO has a decorator that the reader would misread, so that the service does not start with it. */
export function planAllDtos(): void {
  for (const dto of declarations.keys()) planOf(dto as Dto);
}

function declarationsOf(dto: object | null): [string, Declaration][] {
  return dto ? [...declarationsOf(Object.getPrototypeOf(dto)), ...(declarations.get(dto) ?? [])] : [];
}
