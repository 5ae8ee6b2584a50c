import { getMetadataStorage, IS_OPTIONAL, ValidationTypes, type MetadataStorage } from 'class-validator';
import type { Form, Reading } from './reading.js';

type Decorator = ReturnType<MetadataStorage['getTargetValidationMetadatas']>[number];
type Condition = (object: object, value: unknown) => boolean;

export interface Constraint {
  /** class-validator's name for it. One with `{ each: true }` has none, since it does not describe the list. */
  name?: string;
  arguments: unknown[];
  /** Notes what is wrong with a cleaned value. */
  check(value: unknown, reading: Reading): void;
}

/** What class-validator's decorators say about a field. */
export interface Rules {
  optional: boolean;
  constraints: Constraint[];
  /** From `@ValidateIf`. Only where it holds do the constraints apply, and is the field required, unless `optional`. */
  condition?: { holds: Condition; optional: boolean };
}

/** The rules of a DTO's fields. Throws for a decorator whose meaning the reader would not keep. */
export function rulesOf(dto: new () => object, forms: Map<string, Form>): Map<string, Rules> {
  const decorators = getMetadataStorage().getTargetValidationMetadatas(dto, '', true, false);
  for (const decorator of decorators) {
    const unsupported = unsupportedIn(decorator, forms.get(decorator.propertyName));
    if (unsupported) throw new Error(`${dto.name}.${decorator.propertyName}: the input reader refuses ${unsupported}.`);
  }
  const byField = Map.groupBy(decorators, ({ propertyName }) => propertyName);
  return new Map(forms.keys().map((name) => [name, rulesFrom(byField.get(name) ?? [])]));
}

function unsupportedIn(decorator: Decorator, form: Form | undefined): string | undefined {
  const { type, each, groups, message, validateIf } = decorator;
  if (!form) return 'a decorator without @Field';
  if (groups?.length) return 'groups';
  if (validateIf) return 'the option validateIf: use @ValidateIf';
  if (typeof message === 'function' || /\$(value|target)/.test(message ?? '')) return 'a message that is not constant';
  if (each && !(form.item && type === ValidationTypes.CUSTOM_VALIDATION)) return '"each" but on a constraint of a list';
  if (type === ValidationTypes.CONDITIONAL_VALIDATION) return undefined;
  if (type !== ValidationTypes.CUSTOM_VALIDATION) return `a decorator of the type ${type}`;
  return validatorsOf(decorator).some(({ async }) => async) ? 'an asynchronous constraint' : undefined;
}

function rulesFrom(decorators: Decorator[]): Rules {
  const ofType = (wanted: string) => decorators.filter(({ type }) => type === wanted);
  const constraints = ofType(ValidationTypes.CUSTOM_VALIDATION).flatMap(constraintsOf);
  const optional = decorators.some(({ name }) => name === IS_OPTIONAL);
  const conditions = ofType(ValidationTypes.CONDITIONAL_VALIDATION)
    .filter(({ name }) => name !== IS_OPTIONAL)
    .map(({ constraints: [condition] }) => condition as Condition);
  if (conditions.length === 0) return { optional, constraints, condition: undefined };
  const holds: Condition = (object, value) => conditions.every((condition) => condition(object, value));
  return { optional: true, constraints, condition: { holds, optional } };
}

function validatorsOf({ constraintCls }: Decorator) {
  return getMetadataStorage().getTargetValidatorConstraints(constraintCls);
}

function constraintsOf(decorator: Decorator): Constraint[] {
  const { name, each, propertyName: property, constraints = [] } = decorator;
  const context = {
    property,
    constraints,
    targetName: '',
    value: undefined,
    get object(): never {
      throw new Error(`A constraint on ${property} cannot see other fields. Use @ValidateIf.`);
    },
  };
  // Counting characters is slow, and text never has more of them than its `length`.
  const shortEnough: number = name === 'maxLength' ? constraints[0] : -1;
  return validatorsOf(decorator).map(({ instance }) => {
    const template = (decorator.message as string | undefined) ?? instance.defaultMessage?.(context);
    const message = sentence(template ?? 'Is not valid', constraints);
    const passes = (value: unknown) =>
      (typeof value === 'string' && value.length <= shortEnough) || instance.validate(value, context) === true;
    const checkOne: Constraint['check'] = (value, reading) => passes(value) || reading.refuse(message);
    const checkEach: Constraint['check'] = (values, reading) =>
      (values as unknown[]).forEach((value, index) => passes(value) || reading.refuseAt(index, message));
    return { name: each ? undefined : name, arguments: constraints, check: each ? checkEach : checkOne };
  });
}

/** "$property must not be less than $constraint1" becomes "Must not be less than 0." */
function sentence(template: string, values: unknown[]): string {
  const words = template
    .replace(/(each value in )?\$property('s)? /, '')
    .replace(/\$constraint(\d)/g, (_, at) => String(values[at - 1]));
  return words.charAt(0).toUpperCase() + words.slice(1).replace(/\.?$/, '.');
}
