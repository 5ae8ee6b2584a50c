import { readdirSync, readFileSync } from 'node:fs';
import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { document, faultsOf, operations } from './open-api.js';
import { ROUTES } from './routes.js';

const RECORD = 'Record them: RECORD_EXAMPLES=1 npx vitest run test/contract/routes && npm run build';
const { schemas } = document.components;

test('it is valid OpenAPI 3.1, with unique operation ids', async () => {
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
  const ids = Object.values(operations).map(({ operationId }) => operationId);
  expect(new Set(ids).size).toBe(ids.length);
});

test('routes.js has every route, so that each is walked', () => {
  expect(Object.keys(ROUTES).sort()).toEqual(Object.keys(operations).sort());
});

test.each(Object.entries(operations))('%s has problems, and examples that fit', (_, { requestBody, responses }) => {
  expect(Object.keys(responses).filter((status) => status >= 400)).not.toEqual([]);
  const contents = [['request', requestBody], ...Object.entries(responses)].flatMap(([name, part]) =>
    Object.entries(part?.content ?? {}).flatMap(([type, media]) => (/json/.test(type) ? [[name, media]] : [])),
  );
  for (const [name, { schema, example, examples = {} }] of contents) {
    const values = example ? [example] : Object.values(examples).map(({ $ref }) => exampleAt($ref));
    expect(values, `${name} has no example. ${RECORD}`).not.toEqual([]);
    for (const value of values) expect(faultsOf(schema, value), `${name}. ${RECORD}`).toEqual([]);
  }
});

const exampleAt = (ref) => document.components.examples[ref.split('/').at(-1)].value;

test("every field's example and default fits the field", () => {
  const fields = Object.values(schemas).flatMap(({ properties = {} }) => Object.entries(properties));
  for (const [name, schema] of fields) {
    const values = [...(schema.examples ?? []), schema.default].filter((value) => value !== undefined);
    for (const value of values) expect(faultsOf(schema, value), name).toEqual([]);
  }
});

test('requests carry their limits and defaults, and a merge patch requires nothing', () => {
  expect(schemas.InvoiceInput).toMatchObject({
    required: ['lines'],
    additionalProperties: false,
    properties: { lines: { minItems: 1, maxItems: 1000 }, currency: { default: 'EUR' } },
  });
  expect(schemas.LineInput.properties).toMatchObject({
    name: { maxLength: 200, examples: ['Jahreslizenz'] },
    unitPriceCents: { type: 'integer', minimum: 0 },
  });
  expect(schemas.Totals.properties.grossCents.type).toBe('integer');
  expect(faultsOf(schemas.SettingsPatch, { seller: { phone: null }, email: null })).toEqual([]);
  expect(faultsOf(schemas.SettingsPatch, { seller: { name: null } })).not.toEqual([]);
});

test('every problem code in the source is on a route, or is the way that an operation fails', () => {
  const sources = new URL('../../src/', import.meta.url);
  const thrown = readdirSync(sources, { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => [
      ...readFileSync(new URL(file, sources), 'utf8').matchAll(
        /(?:Problem|faulty|RuleViolation)\(\s*(?:\d+,\s*)?'(\w+)'/g,
      ),
    ])
    .map(([, code]) => code);
  const documented = JSON.stringify(Object.values(operations).map(({ responses }) => responses));
  const ofOperations = readFileSync(new URL('../../docs/api.md', import.meta.url), 'utf8').split(
    '### Failed operations',
  )[1];
  expect(thrown).toContain('PERIOD_CLOSED');
  expect(
    [...new Set(thrown)].filter((code) => !`${documented}${ofOperations.split('\n## ')[0]}`.includes(`\`${code}\``)),
  ).toEqual([]);
});
