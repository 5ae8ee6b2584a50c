import { createHmac, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Config } from '../../config/config.js';
import { guardedRequest } from '../../delivery/guarded-request.js';
import { Outbound, type Guard } from '../../delivery/outbound.js';
import { hostOf } from '../../delivery/private-addresses.js';
import { faulty, Problem } from '../../http/problem.js';
import { codeOf, type Connection, type Delivery } from '../source.js';
import type { ShopSettings } from './connection.dto.js';
import { Pace } from './pace.js';

const SECONDS = 60;
const MAX_ANSWER_BYTES = 32 * 1024 * 1024;
/** Shops state no limit by calls. Their throttling sets the real pace. */
const CALLS_PER_SECOND = 200;
const MAX_THROTTLED = 5;
const LONGEST_PAUSE_MS = 10_000;

export interface ShopRequest {
  url: URL;
  headers?: Record<string, string>;
  /** Makes it a POST. */
  body?: string;
  /** How long to pause before asking again, if this answer says "too fast" by other means than status 429. */
  throttledFor?(json: unknown): number | undefined;
}

export interface ShopReply {
  status: number;
  headers: IncomingHttpHeaders;
  /** Undefined unless the body is JSON. */
  json: unknown;
}

/** Calls to a shop. They are paced, fall under the rule on private addresses, and follow no redirect. */
@Injectable()
export class ShopHttp {
  constructor(
    private readonly config: Config,
    private readonly outbound: Outbound,
    private readonly pace: Pace,
  ) {}

  /** Runs the first calls with new credentials. A failure is then the caller's to mend. */
  async trying<Result>({ url }: ShopSettings, credential: string, calls: () => Promise<Result>): Promise<Result> {
    const address = new URL(url);
    this.outbound.checkEntered(hostOf(address), 'url');
    const isLoopback = /^(localhost|127\.[\d.]+|::1)$/.test(hostOf(address));
    if (address.protocol === 'http:' && !(this.config.allowPrivateTargets && isLoopback)) {
      throw connectionFailed('url', 'Must begin with https://, since the credentials travel with each call.');
    }
    return calls().catch((error: unknown) => {
      if (!(error instanceof Problem) || error.status !== 502) throw error;
      throw connectionFailed(error.code.endsWith('_KEY_REFUSED') ? credential : 'url', error.message);
    });
  }

  /** Gives any reply but those that mean "later". */
  async call(connection: Connection, request: ShopRequest): Promise<ShopReply> {
    const { source } = connection;
    let pauseMs: number | undefined = 0;
    for (let tries = 0; tries < MAX_THROTTLED && pauseMs <= LONGEST_PAUSE_MS; tries++) {
      await this.pace.turn(connection, CALLS_PER_SECOND, pauseMs);
      const reply = await this.outbound
        .call(hostOf(request.url), SECONDS, (guard) => exchange(request, guard))
        .catch((error: Problem) => Promise.reject(error.status === 502 ? unavailable(source, error.message) : error));
      const { status, headers, json } = reply;
      if (status >= 500) throw unavailable(source, `The shop answered ${status}.`);
      pauseMs =
        status === 429 ? 1000 * Number(headers['retry-after']) || 200 * 2 ** tries : request.throttledFor?.(json);
      if (pauseMs === undefined) return reply;
    }
    throw unavailable(source, 'The shop asks for fewer calls.', Math.min(Math.ceil(pauseMs / 1000), 3600));
  }
}

async function exchange({ url, headers, body }: ShopRequest, guard: Guard): Promise<ShopReply> {
  const sent = { accept: 'application/json', 'user-agent': 'einmal', ...headers };
  const sending = guardedRequest(url, { method: body ? 'POST' : 'GET', headers: sent }, guard).end(body);
  const [response] = (await once(sending, 'response')) as [IncomingMessage];
  sending.on('error', (error) => response.destroy(error));
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > MAX_ANSWER_BYTES) throw new Error('The answer is larger than 32 MiB.');
    chunks.push(chunk);
  }
  return { status: response.statusCode ?? 0, headers: response.headers, json: jsonIn(Buffer.concat(chunks)) };
}

/** The decoder drops the byte-order mark that a PHP file can put before every answer. */
export function jsonIn(bytes: Buffer, reviver?: Parameters<typeof JSON.parse>[1]): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes), reviver);
  } catch {
    return undefined;
  }
}

/** A failure that may pass, so the work is tried again. */
export function unavailable(source: string, detail: string, retryAfterSeconds?: number): Problem {
  return new Problem(502, codeOf(source, 'UNAVAILABLE'), detail, {}, retryAfterSeconds);
}

export const keyRefused = (source: string, detail: string) => new Problem(502, codeOf(source, 'KEY_REFUSED'), detail);

export const connectionFailed = (path: string, message: string) =>
  faulty(422, 'CONNECTION_FAILED', [{ path, message }]);

/** Whether a header holds the body's HMAC-SHA256, in base64, under one of the secrets. */
export function hasSignature({ headers, body }: Delivery, header: string, secrets: string[]): boolean {
  const given = Buffer.from(String(headers[header.toLowerCase()] ?? ''), 'base64');
  return secrets.some((secret) => {
    const expected = createHmac('sha256', secret).update(body).digest();
    return given.length === expected.length && timingSafeEqual(given, expected);
  });
}
