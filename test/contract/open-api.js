import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { expect } from 'vitest';

const text = readFileSync(new URL('../../dist/src/app/open-api/openapi.json', import.meta.url), 'utf8');

export const document = JSON.parse(text);

/** By route, such as `GET /v1/invoices/{id}`. */
export const operations = Object.fromEntries(
  Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => [`${method.toUpperCase()} ${path}`, operation]),
  ),
);

/** The document lets later releases add fields to answers. Here, a field that it does not name is a fault. */
const close = (_, node) =>
  node?.type === 'object' && node.properties ? { additionalProperties: false, ...node } : node;
const components = { schemas: JSON.parse(JSON.stringify(document.components.schemas), close) };
const ajv = addFormats(
  new Ajv2020({ allErrors: true, inlineRefs: false, strictTypes: false, keywords: ['components'] }),
);
ajv.addSchema({ components }, 'api');
const validators = new Map();

export function faultsOf(schema, value) {
  const key = JSON.stringify(schema).replaceAll('"#/components', '"api#/components');
  if (!validators.has(key)) validators.set(key, ajv.compile(JSON.parse(key)));
  const validate = validators.get(key);
  return validate(value)
    ? []
    : validate.errors.map((e) => `${e.instancePath} ${e.message} ${JSON.stringify(e.params)}`);
}

/** Expects the document to describe an answer: its status, media type, headers and JSON. */
export function expectDocumented(route, { status, headers, body, text: answered }) {
  const label = `${route} answered ${status}: ${answered.slice(0, 300)}`;
  const response = operations[route].responses[status];
  expect(response, label).toBeDefined();
  expect(headers.get('x-correlation-id'), label).toBeTruthy();
  const sent = Object.keys(document.components.headers).filter((name) => headers.has(name));
  expect(Object.keys(response.headers), label).toEqual(expect.arrayContaining(sent));
  if (!response.content) return expect(answered, label).toBe('');
  const type = headers.get('content-type').split(';')[0];
  expect(Object.keys(response.content), label).toContain(type);
  if (body !== undefined) expect(faultsOf(response.content[type].schema, body), label).toEqual([]);
}
