import { keyForm } from '../../idempotency/key.js';
import type { Route } from './route.js';
import type { Schema } from './schema.js';

const text = { type: 'string' };
const only = (value: string) => ({ ...text, enum: [value] });

const REQUEST_HEADERS = {
  'Idempotency-Key': {
    description:
      'The key, if the body has none. A repeat then gets the first status and body, and other data gets a 422.',
    schema: keyForm.schema,
  },
  'Idempotency-Replay': { description: 'Answer every repeat of the key with a 409.', schema: only('reject') },
  Prefer: { description: 'Store the request, answer 202, and do it in the background.', schema: only('respond-async') },
  'X-Correlation-Id': {
    description: 'Comes back with the answer, and names the request in the logs. Generated if absent or malformed.',
    schema: { ...text, pattern: '^[A-Za-z0-9._-]{1,64}$' },
  },
};

const ANSWER_HEADERS = {
  'X-Correlation-Id': { description: "The request's, or a generated one.", required: true, schema: text },
  'Idempotent-Replayed': { description: 'The key was known.', schema: only('true') },
  'Preference-Applied': { schema: only('respond-async') },
  Location: { description: 'The operation.', schema: text },
  'Retry-After': { description: 'The seconds to wait before sending it again.', schema: { type: 'integer' } },
  'Content-Disposition': { description: "A file's name.", schema: text },
};

export type AnswerHeader = keyof typeof ANSWER_HEADERS;

export const HEADER_COMPONENTS = {
  parameters: Object.fromEntries(
    Object.entries(REQUEST_HEADERS).map(([name, header]) => [name, { name, in: 'header', ...header }]),
  ),
  headers: ANSWER_HEADERS,
};

export function requestHeadersOf({ keyed, isBatch, headers = {} }: Route): Schema[] {
  const names = keyed ? Object.keys(REQUEST_HEADERS) : [...(isBatch ? ['Idempotency-Replay'] : []), 'X-Correlation-Id'];
  return [
    ...Object.entries(headers).map(([name, description]) => ({
      name,
      in: 'header',
      required: true,
      description,
      schema: text,
    })),
    ...names.map((name) => ({ $ref: `#/components/parameters/${name}` })),
  ];
}

export function answerHeaders(...names: AnswerHeader[]): Schema {
  return Object.fromEntries(
    ['X-Correlation-Id', ...names].map((name) => [name, { $ref: `#/components/headers/${name}` }]),
  );
}
