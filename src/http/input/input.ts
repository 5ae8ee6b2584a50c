import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Fault } from '../../domain/rule-violation.js';
import { requestOf } from '../caller.js';
import { invalid, Problem } from '../problem.js';
import type { Dto } from './field.js';
import { object } from './nested-forms.js';
import { Reading, type Form } from './reading.js';

const utf8 = new TextDecoder('utf-8', { fatal: true });
const forms = new Map<Dto, Form>();

/** The JSON of a request's body, which takes the place of its bytes. No body counts as an empty object. */
export function jsonOf(request: FastifyRequest): unknown {
  if (Buffer.isBuffer(request.body)) request.body = request.body.length > 0 ? parse(request.body) : undefined;
  return request.body === undefined ? {} : request.body;
}

function parse(body: Buffer): unknown {
  try {
    return JSON.parse(utf8.decode(body));
  } catch (error) {
    // The parser's own message quotes the body, which may hold a secret.
    const place = /at position \d+/.exec(String(error))?.[0] ?? '';
    const cause = error instanceof SyntaxError ? `valid JSON ${place}`.trim() : 'encoded as UTF-8';
    throw new Problem(400, 'INVALID_JSON', `The body is not ${cause}.`);
  }
}

/** Cleans and checks a value. With faults, `value` holds only what could be read. */
export function tryRead<Value extends object>(
  dto: Dto<Value>,
  given: unknown,
  timeZone: string,
): { value: Value; faults: Fault[] } {
  let form = forms.get(dto);
  if (!form) forms.set(dto, (form = object(dto)));
  const reading = new Reading(timeZone);
  return { value: (form.read(given, reading) ?? {}) as Value, faults: reading.faults };
}

/** Cleans and checks a value, or throws a 400 that names all of its faults. */
export function read<Value extends object>(dto: Dto<Value>, given: unknown, timeZone = 'UTC'): Value {
  const { value, faults } = tryRead(dto, given, timeZone);
  if (faults.length > 0) throw invalid(faults);
  return value;
}

function endpointInput(part: 'body' | 'query') {
  return createParamDecorator((_: unknown, context) => {
    const request = requestOf(context);
    const dto = request.routeOptions.config.endpoint?.[part];
    if (!dto) throw new Error(`The route's @Endpoint names no ${part}.`);
    return read(dto, part === 'body' ? jsonOf(request) : request.query, request.caller?.timeZone);
  });
}

/** The body, read by the DTO that the route's `@Endpoint` names. */
export const BodyInput = endpointInput('body');

/** The query, read by the DTO that the route's `@Endpoint` names. */
export const QueryInput = endpointInput('query');

/** The body's JSON as it came, for a route that reads it later. */
export const RawJson = createParamDecorator((_: unknown, context) => jsonOf(requestOf(context)));
