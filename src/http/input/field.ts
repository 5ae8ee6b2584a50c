import { getMetadataStorage, ValidationTypes, type ValidationArguments } from 'class-validator';
import type { Form } from './reading.js';

/** A class whose properties carry `@Field` and, for further limits, class-validator's decorators. */
export type Dto<Value extends object = object> = new () => Value;

export interface FieldOptions {
  description?: string;
  example?: unknown;
  /** The constant that leaving the field out stands for. The reader does not fill it in. */
  default?: string | number | boolean;
}

export interface Constraint {
  name?: string;
  arguments: unknown[];
  /** What is wrong with a cleaned value, if anything. */
  check(value: unknown): string | undefined;
}

export interface FieldPlan extends FieldOptions {
  name: string;
  form: Form;
  optional: boolean;
  constraints: Constraint[];
}

type Declaration = FieldOptions & { form: Form };

const declarations = new Map<object, Map<string, Declaration>>();
const plans = new Map<Dto, Map<string, FieldPlan>>();

/** Declares a request field and its form. It is required unless it has `@IsOptional()` or a default. */
export function Field(form: Form, options: FieldOptions | string = {}): PropertyDecorator {
  return ({ constructor }, name) => {
    const fields = declarations.get(constructor) ?? new Map<string, Declaration>();
    const declaration = { form, ...(typeof options === 'string' ? { description: options } : options) };
    declarations.set(constructor, fields.set(String(name), declaration));
  };
}

/**
 * A DTO's fields with their constraints, worked out once. class-validator's own `validate` works them out for every
 * object, which costs more than all the rest of issuing an invoice.
 */
export function planOf(dto: Dto): Map<string, FieldPlan> {
  let plan = plans.get(dto);
  if (!plan) {
    plan = new Map(declarationsOf(dto).map(([name, declaration]) => [name, planField(dto, name, declaration)]));
    plans.set(dto, plan);
  }
  return plan;
}

function declarationsOf(dto: object | null): [string, Declaration][] {
  return dto ? [...declarationsOf(Object.getPrototypeOf(dto)), ...(declarations.get(dto) ?? [])] : [];
}

function planField(dto: Dto, name: string, declaration: Declaration): FieldPlan {
  const storage = getMetadataStorage();
  const rules = storage.getTargetValidationMetadatas(dto, '', true, false).filter((rule) => rule.propertyName === name);
  const constraints = rules
    .filter((rule) => rule.type === ValidationTypes.CUSTOM_VALIDATION)
    .flatMap((rule) =>
      storage.getTargetValidatorConstraints(rule.constraintCls).map(({ instance }): Constraint => {
        const context = { property: name, constraints: rule.constraints ?? [] } as ValidationArguments;
        const template = typeof rule.message === 'string' ? rule.message : instance.defaultMessage?.(context);
        const message = sentence(template ?? 'Is not valid', context.constraints);
        const check = (value: unknown) => (instance.validate(value, context) ? undefined : message);
        return { name: rule.name, arguments: context.constraints, check };
      }),
    );
  const isOptional = rules.some((rule) => rule.type === ValidationTypes.CONDITIONAL_VALIDATION);
  return { name, ...declaration, optional: isOptional || declaration.default !== undefined, constraints };
}

/** "$property must not be less than $constraint1" becomes "Must not be less than 0." */
function sentence(template: string, values: unknown[]): string {
  const words = template.replace('$property ', '').replace(/\$constraint(\d)/g, (_, at) => String(values[at - 1]));
  return words.charAt(0).toUpperCase() + words.slice(1).replace(/\.?$/, '.');
}
