import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { log } from '../../../config/log.js';
import { MAX_ATTACHED_BYTES } from '../../../domain/attachment-rules.js';
import { jsonOf } from '../../../http/input/input.js';
import { isAbsent, isRecord } from '../../../http/input/reading.js';
import { listFinderOf } from './attachment-lists.js';
import { AttachmentStore } from './attachment-store.js';

/** The status of each invoice of a batch, by its answer. */
type BatchAnswer = { results?: { status: number }[] };

/**
 * Stores the content of attachments before a route runs, and leaves `sha256` and `sizeBytes` in its place. So no key,
 * queued operation or document holds it, and it is never written under the ledger lock. It serves every route whose
 * body can hold an attachment.
 */
@Injectable()
export class AttachmentIntake {
  constructor(
    { httpAdapter }: HttpAdapterHost,
    private readonly store: AttachmentStore,
  ) {
    // There is no server while only the OpenAPI document is made.
    httpAdapter?.getInstance<FastifyInstance>().addHook('onRoute', (route) => {
      const listsOf = listFinderOf({ dto: route.config?.endpoint?.body });
      if (!listsOf) return;
      const held = new WeakMap<FastifyReply, string[][]>();
      const isPreview = route.url.endsWith('/preview');
      route.preHandler = (request, reply, done) => {
        const lists = listsOf(jsonOf(request));
        if (!lists.some(Boolean)) return done();
        this.takeAll(request.caller.tenantId, lists, held.getOrInsert(reply, []), isPreview).then(() => done(), done);
      };
      route.onSend = (request, reply, payload, done) => {
        const hashes = held.get(reply);
        if (!hashes) return done();
        held.delete(reply);
        const unused = hashes.filter(isPreview ? () => true : madeNothing(reply, payload)).flat();
        void this.releaseAll(request.caller.tenantId, unused).then(() => done());
      };
    });
  }

  private async takeAll(tenantId: string, lists: (unknown[] | undefined)[], held: string[][], isPreview: boolean) {
    for (const [index, list = []] of lists.entries()) {
      const hashes: string[] = (held[index] = []);
      let total = 0;
      for (const attachment of list.filter(isRecord)) {
        delete attachment.sizeBytes;
        const bytes = decoded(attachment.content);
        if (bytes) Object.assign(attachment, { content: undefined, sha256: hash('sha256', bytes) });
        const sha256 = isAbsent(attachment.content) && String(attachment.sha256).trim().toLowerCase();
        if (!sha256 || !/^[\da-f]{64}$/.test(sha256)) continue;
        total += bytes?.length ?? 0;
        // What will be refused for its size is only measured.
        if (bytes && (isPreview || total > MAX_ATTACHED_BYTES)) attachment.sizeBytes = bytes.length;
        else if ((attachment.sizeBytes = await this.store.hold(tenantId, sha256, bytes))) hashes.push(sha256);
      }
    }
  }

  private async releaseAll(tenantId: string, hashes: string[]): Promise<void> {
    try {
      for (const sha256 of hashes) await this.store.release(tenantId, sha256);
    } catch (error) {
      log.warn({ tenantId, err: error }, 'An unused attachment stays stored.');
    }
  }
}

/** A refusal or a replay. After a 5xx nobody knows, so the files stay. */
function madeNothing(reply: FastifyReply, payload: unknown): (hashes: string[], index: number) => boolean {
  const isRefusal = (status: number) => status >= 400 && status < 500;
  if (isRefusal(reply.statusCode) || reply.hasHeader('idempotent-replayed')) return () => true;
  const { results } = typeof payload === 'string' ? (JSON.parse(payload) as BatchAnswer) : {};
  return (_, index) => isRefusal(results?.[index]?.status ?? 0);
}

/** Base64 as tools write it: in lines, without padding, with the URL's alphabet, or as a data URL. */
function decoded(content: unknown): Buffer | undefined {
  if (typeof content !== 'string') return undefined;
  const base64 = content.replace(/^\s*data:[^,]{0,200};base64,/i, '');
  try {
    const bytes = Uint8Array.fromBase64(base64, { alphabet: /[-_]/.test(base64) ? 'base64url' : 'base64' });
    return bytes.length > 0 ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) : undefined;
  } catch {
    return undefined;
  }
}
