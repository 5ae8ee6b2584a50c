import { readdirSync, readFileSync } from 'node:fs';
import { createGenerator, type SchemaGenerator } from 'ts-json-schema-generator';
import { isRecord } from '../../http/input/reading.js';
import type { IdempotencyFlags } from '../../idempotency/replies.js';
import { refTo, type Components, type Schema } from './schema.js';

/** The answer to `Prefer: respond-async`. */
export interface Accepted extends IdempotencyFlags {
  operationId: string;
}

/** TypeScript has only `number`, while a client generated for another language should not hold money in a float. */
const WHOLE_NUMBERS = /Cents$|^(position|status|attempts|version|year|days|line|charge)$|Number$|Days$/;

/** Describes answers, from the TypeScript interfaces that the routes name. */
export class AnswerSchemas {
  private readonly generator: SchemaGenerator;

  constructor(
    private readonly components: Components,
    names: string[],
  ) {
    const files = declarationFiles([...names, 'Accepted', 'ProblemBody']);
    this.generator = createGenerator({ path: `{${files.join()}}`, skipTypeCheck: true, encodeRefs: false });
  }

  of(name: string): Schema {
    if (!this.components.schemas[name]) {
      const definitions = this.generator.createSchema(name).definitions as Record<string, Schema>;
      for (const [defined, schema] of Object.entries(definitions)) {
        if (isPlain(defined)) this.components.add(defined, adapted(schema, definitions, defined) as Schema);
      }
    }
    return refTo(name);
  }
}

/** What `tsc` has made of the files that export these names. It is quicker to read, and has inferred types spelled out. */
function declarationFiles(names: string[]): string[] {
  const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts') && !/^(client|console)/.test(file))
    .map((file) => ({ file, text: readFileSync(`src/${file}`, 'utf8') }));
  return [...new Set(names)].map((name) => {
    const pattern = new RegExp(`^export (interface|type) ${name}\\b`, 'm');
    const [found, ...others] = sources.filter(({ text }) => pattern.test(text));
    if (!found || others.length > 0) throw new Error(`Exactly one file must export the answer type ${name}.`);
    return `dist/src/${found.file.replace(/ts$/, 'd.ts')}`;
  });
}

/** Unlike `Page<Invoice>`, which cannot name a component. */
function isPlain(name: string): boolean {
  return /^\w+$/.test(name);
}

function adapted(node: unknown, definitions: Record<string, Schema>, name: string): unknown {
  if (Array.isArray(node)) return node.map((entry) => adapted(entry, definitions, name));
  if (!isRecord(node)) return node;
  if (typeof node.$ref === 'string') {
    const { $ref, ...siblings } = node;
    const target = $ref.replace('#/definitions/', '');
    return {
      ...(isPlain(target) ? refTo(target) : (adapted(definitions[target], definitions, name) as Schema)),
      ...siblings,
    };
  }
  const schema = Object.fromEntries(
    Object.entries(node).map(([key, value]) => [key, adapted(value, definitions, key)]),
  );
  // A later release may add fields, and must not break those who validate answers.
  if (schema.additionalProperties === false) delete schema.additionalProperties;
  if (schema.type === 'number' && WHOLE_NUMBERS.test(name)) return { ...schema, type: 'integer', format: 'int64' };
  return name === 'Day' ? { ...schema, format: 'date', description: undefined } : schema;
}
