/** A JSON Schema, or any other object of the OpenAPI document. */
export type Schema = Record<string, unknown>;

export const SCHEMAS_PATH = '#/components/schemas/';

export function refTo(name: string): Schema {
  return { $ref: SCHEMAS_PATH + name };
}

/** The document's named schemas. */
export class Components {
  readonly schemas: Record<string, Schema> = {};

  /** Returns a reference to it. */
  add(name: string, schema: Schema): Schema {
    if (JSON.stringify(this.schemas[name] ?? schema) !== JSON.stringify(schema)) {
      throw new Error(`The API has two different types named ${name}. Rename one.`);
    }
    this.schemas[name] = schema;
    return refTo(name);
  }
}
