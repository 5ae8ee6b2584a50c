import { once } from 'node:events';
import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { log } from '../config/log.js';
import type { Period } from '../domain/calendar.js';
import type { Scope } from './selection/scope.js';
import { ALL_TIME } from './selection/selection.js';
import type { Content, NamedFile } from './tables/zip.js';

export const MEDIA_TYPES = {
  json: 'application/json; charset=utf-8',
  csv: 'text/csv; charset=utf-8',
  datev: 'text/csv; charset=windows-1252',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  zip: 'application/zip',
};

export interface Download extends NamedFile {
  type: keyof typeof MEDIA_TYPES;
}

/** Such as `journal_2026-05-01_2026-05-31`. */
export function fileStem(name: string, { from, to }: Period): string {
  return [name, from, to].filter((part) => part !== ALL_TIME.from && part !== ALL_TIME.to).join('_');
}

/** To the millisecond, so that no two downloads share a name: `20260601-093000-250`. */
export function stampIn(timeZone: string): string {
  const now = Temporal.Now.plainDateTimeISO(timeZone).toString({ fractionalSecondDigits: 3 });
  return now.replace(/[-:]/g, '').replace(/[T.]/g, '-');
}

export const stamped = (name: string, stamp: string) => name.replace(/\.\w+$/, `_${stamp}$&`);

/** Streams an answer with the ledger's head in its headers. A failure on the way breaks the connection off. */
export async function sendDownload(reply: FastifyReply, { head }: Scope, { name, type, content }: Download) {
  async function* chunks(source: Content) {
    try {
      yield* source;
    } catch (error) {
      if (!reply.raw.destroyed) log.error({ err: error, correlationId: reply.request.id }, 'A download broke off');
      // Without chunks, as nginx asks by default, only a reset tells a broken answer from a whole one.
      if (reply.raw.headersSent && reply.request.raw.httpVersion === '1.0') reply.raw.socket?.resetAndDestroy();
      throw error;
    }
  }
  // Fastify would read the whole stream for a HEAD request, and a DATEV export would then count as handed out.
  const body = Readable.from(chunks(reply.request.method === 'HEAD' ? [] : content), { objectMode: false });
  // Until the first bytes are there, a failure can still be answered as a problem.
  await Promise.race([once(body, 'readable'), once(reply.raw, 'close')]);
  if (reply.raw.destroyed) return void body.destroy();
  const fileName = stamped(name, stampIn(reply.request.caller.timeZone));
  if (type !== 'json') reply.header('content-disposition', `attachment; filename="${fileName}"`);
  reply.type(MEDIA_TYPES[type]).headers({
    'cache-control': 'no-store',
    'x-ledger-position': head.position,
    'x-ledger-hash': head.hash,
    'x-ledger-payment-position': head.paymentPosition,
    'x-ledger-payment-hash': head.paymentHash,
  });
  reply.send(body);
}
