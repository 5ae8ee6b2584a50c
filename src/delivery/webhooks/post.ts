import type { IncomingMessage } from 'node:http';
import { guardedRequest } from '../guarded-request.js';
import type { Guard } from '../outbound.js';

const MAX_ANSWER_BYTES = 64 * 1024;

/** The answer's body is read only to free the connection, and is never kept. */
export function post(url: URL, headers: Record<string, string>, body: Buffer, guard: Guard): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    let answer: IncomingMessage | undefined;
    const sending = guardedRequest(url, { method: 'POST', headers }, guard).on('response', (response) => {
      answer = response;
      let bytes = 0;
      response.on('data', (chunk: Buffer) => (bytes += chunk.length) > MAX_ANSWER_BYTES && response.destroy());
    });
    // Once the status is there, it counts, whatever becomes of the rest.
    const settle = (error?: Error) => (answer ? resolve(answer) : reject(error ?? new Error('No answer came.')));
    sending.on('error', settle).on('close', settle).end(body);
  });
}
