import { Agent as HttpAgent, request as httpRequest, type ClientRequest, type RequestOptions } from 'node:http';
import { Agent as HttpsAgent, request as httpsRequest } from 'node:https';
import type { Guard } from './outbound.js';

// Agents of our own: the global ones may go through a proxy, and hold connections that the guard has never seen.
const POOLING = { keepAlive: true, timeout: 4000 };
const HTTP = { request: httpRequest, agent: new HttpAgent(POOLING) };
const HTTPS = { request: httpsRequest, agent: new HttpsAgent(POOLING) };

/** A request to a host that a tenant has named. It follows no redirect. */
export function guardedRequest(url: URL, options: RequestOptions, guard: Guard): ClientRequest {
  const { request, agent } = url.protocol === 'https:' ? HTTPS : HTTP;
  return request(url, { ...options, agent, ...guard });
}
