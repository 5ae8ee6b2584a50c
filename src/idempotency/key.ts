import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { IsOptional } from 'class-validator';
import type { FastifyRequest } from 'fastify';
import { Field } from '../http/input/field.js';
import { isAbsent, isRecord, Reading, type Form } from '../http/input/reading.js';
import { faulty } from '../http/problem.js';

/** How a caller wants a repeated key to be answered. */
export type Contract = 'body' | 'header' | 'reject';

const MAX_LENGTH = 255;
/** What a missing variable turns into. As a key, it would fold every order into one invoice. */
const CALLER_BUGS = new Set(['undefined', 'null', 'NaN', '[object Object]']);

export const keyForm: Form<string> = {
  read(value, reading) {
    const given = Number.isSafeInteger(value) ? String(value) : value;
    if (typeof given !== 'string') return reading.refuse('A key must be text, or a whole number below 2^53.');
    if (/\p{Cc}/u.test(given) || !given.isWellFormed()) {
      return reading.refuse('A key may hold no control character and no lone surrogate.');
    }
    const key = given.trim();
    if (key.length > MAX_LENGTH && (key.length > 2 * MAX_LENGTH || [...key].length > MAX_LENGTH)) {
      return reading.refuse(`A key may have at most ${MAX_LENGTH} characters.`);
    }
    return CALLER_BUGS.has(key) ? reading.refuse(`"${key}" is no key: a variable of yours is not set.`) : key;
  },
  schema: { type: 'string', minLength: 1, maxLength: MAX_LENGTH },
};

/** The base of every request that takes a key. The key is no part of the data, so the reader leaves it out. */
export class KeyedDto {
  @Field(
    { read: () => undefined, schema: keyForm.schema },
    { description: 'The same on every retry. Required unless the header carries it.', example: 'order-1001' },
  )
  @IsOptional()
  idempotencyKey?: never;
}

/** The key of a request and the contract that it asks for. */
export function keyOf(body: unknown, headers: KeyHeaders, isOptional = false): { key: string; contract: Contract } {
  if (!isRecord(body)) throw faulty(400, 'VALIDATION_FAILED', [{ path: '', message: 'Must be a JSON object.' }]);
  const inBody = checked(body.idempotencyKey, 'idempotencyKey');
  const inHeaders = headers.keys.map((key) => checked(key, 'Idempotency-Key')).filter((key) => key !== undefined);
  const key = inBody ?? inHeaders[0] ?? (isOptional ? randomUUID() : undefined);
  if (key === undefined) {
    const message = 'Is required, here or as the Idempotency-Key header. Use the id of the order or the payment.';
    throw faulty(400, 'IDEMPOTENCY_KEY_MISSING', [{ path: 'idempotencyKey', message }]);
  }
  if (inHeaders.some((other) => other !== key)) {
    const message = 'The request names different keys in its body and headers.';
    throw faulty(400, 'IDEMPOTENCY_KEY_INVALID', [{ path: 'idempotencyKey', message }]);
  }
  return { key, contract: headers.rejectsReplay ? 'reject' : inBody === undefined ? 'header' : 'body' };
}

export interface KeyHeaders {
  keys: string[];
  rejectsReplay: boolean;
  prefersAsync: boolean;
}

export function keyHeadersOf({ headers, raw }: FastifyRequest): KeyHeaders {
  const replay = String(headers['idempotency-replay'] ?? '').toLowerCase();
  if (replay && replay !== 'reject') {
    throw faulty(400, 'VALIDATION_FAILED', [{ path: 'Idempotency-Replay', message: 'Must be "reject", or absent.' }]);
  }
  return {
    keys: headers['idempotency-key'] ? (raw.headersDistinct['idempotency-key'] ?? []).map(headerText) : [],
    rejectsReplay: replay === 'reject',
    prefersAsync: /(^|,)\s*respond-async\s*($|[,;])/i.test(String(headers.prefer ?? '')),
  };
}

/** Node reads a header as Latin-1, which is what `fetch` sends. curl sends UTF-8. The IETF draft adds quotes. */
function headerText(header: string): string {
  const bytes = Buffer.from(header, 'latin1');
  const text = isUtf8(bytes) ? bytes.toString() : header;
  return /^"(.*)"$/.exec(text)?.[1]?.replace(/\\(["\\])/g, '$1') ?? text;
}

function checked(value: unknown, path: string): string | undefined {
  if (isAbsent(value)) return undefined;
  const reading = new Reading('UTC');
  reading.path.push(path);
  const key = keyForm.read(value, reading);
  if (key === undefined) throw faulty(400, 'IDEMPOTENCY_KEY_INVALID', reading.faults);
  return key;
}
