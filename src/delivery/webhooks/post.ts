import { Agent as HttpAgent, request as httpRequest, type IncomingMessage } from 'node:http';
import { Agent as HttpsAgent, request as httpsRequest } from 'node:https';
import type { Guard } from '../outbound.js';

const MAX_ANSWER_BYTES = 64 * 1024;

// Agents of our own: the global ones may go through a proxy, and hold connections that the guard has never seen.
const POOLING = { keepAlive: true, timeout: 4000 };
const HTTP = { request: httpRequest, agent: new HttpAgent(POOLING) };
const HTTPS = { request: httpsRequest, agent: new HttpsAgent(POOLING) };

/** Follows no redirect. The answer's body is read only to free the connection, and is never kept. */
export function post(url: URL, headers: Record<string, string>, body: Buffer, guard: Guard): Promise<IncomingMessage> {
  const { request, agent } = url.protocol === 'https:' ? HTTPS : HTTP;
  return new Promise((resolve, reject) => {
    let answer: IncomingMessage | undefined;
    const sending = request(url, { method: 'POST', headers, agent, ...guard }, (response) => {
      answer = response;
      let bytes = 0;
      response.on('data', (chunk: Buffer) => (bytes += chunk.length) > MAX_ANSWER_BYTES && response.destroy());
    });
    // Once the status is there, it counts, whatever becomes of the rest.
    const settle = (error?: Error) => (answer ? resolve(answer) : reject(error ?? new Error('No answer came.')));
    sending.on('error', settle).on('close', settle).end(body);
  });
}
