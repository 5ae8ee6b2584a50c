import { planOf, type Constraint, type Dto, type FieldPlan } from '../../http/input/field.js';
import type { Form } from '../../http/input/reading.js';
import type { Components, Schema } from './schema.js';

/** class-validator's rules that JSON Schema has words for. */
const KEYWORDS: Record<string, (argument: unknown) => Schema> = {
  min: (minimum) => ({ minimum }),
  max: (maximum) => ({ maximum }),
  isPositive: () => ({ exclusiveMinimum: 0 }),
  minLength: (minLength) => ({ minLength }),
  maxLength: (maxLength) => ({ maxLength }),
  arrayMinSize: (minItems) => ({ minItems }),
  arrayNotEmpty: () => ({ minItems: 1 }),
  arrayMaxSize: (maxItems) => ({ maxItems }),
  isEmail: (options) => (options ? {} : { format: 'email' }),
  isUrl: () => ({ format: 'uri' }),
  isUuid: () => ({ format: 'uuid' }),
  // A schema's pattern has no flags.
  matches: (pattern) => (pattern instanceof RegExp && !pattern.ignoreCase ? { pattern: pattern.source } : {}),
};

/** Describes the clean form of requests, from the plans that the server reads them by. */
export class RequestSchemas {
  constructor(private readonly components: Components) {}

  /** In a merge patch nothing is required or defaulted, and `null` removes an optional value. */
  ofBody(dto: Dto, isPatch = false): Schema {
    const fields = [...planOf(dto).values()];
    const required = isPatch ? [] : fields.filter(({ optional }) => !optional).map(({ name }) => name);
    return this.components.add(dto.name.replace(/Dto$/, '') + (isPatch ? 'Patch' : 'Input'), {
      type: 'object',
      properties: Object.fromEntries(
        fields.map((field) => [field.name, { ...this.ofField(field, isPatch), description: field.description }]),
      ),
      required: required.length > 0 ? required : undefined,
      additionalProperties: false,
    });
  }

  parametersOf(query: Dto): Schema[] {
    return [...planOf(query).values()].map((field) => ({
      name: field.name,
      in: 'query',
      required: !field.optional,
      description: field.description,
      schema: this.ofField(field, false),
    }));
  }

  private ofField({ form, constraints, example, optional, default: fallback }: FieldPlan, isPatch: boolean): Schema {
    const schema = {
      ...this.ofForm(form, isPatch),
      ...keywordsOf(constraints),
      examples: example === undefined ? undefined : [example],
    };
    if (!isPatch) return { ...schema, default: fallback };
    return optional ? { anyOf: [schema, { type: 'null' }] } : schema;
  }

  /** A patch replaces a list whole, so its entries are no patches. */
  private ofForm({ schema, dto, item }: Form, isPatch: boolean): Schema {
    if (dto) return this.ofBody(dto, isPatch);
    return item ? { ...schema, items: this.ofForm(item, false) } : schema;
  }
}

function keywordsOf(constraints: Constraint[]): Schema {
  return Object.assign({}, ...constraints.map(({ name = '', arguments: [first] }) => KEYWORDS[name]?.(first)));
}
