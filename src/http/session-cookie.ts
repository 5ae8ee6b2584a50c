import { Injectable } from '@nestjs/common';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Problem } from './problem.js';
import { PublicUrl } from './public-url.js';

const NAME = 'einmal_session';

/** The cookie of a signed-in browser. It is read only where a request has no API key, so it costs those nothing. */
@Injectable()
export class SessionCookie {
  constructor(private readonly publicUrl: PublicUrl) {}

  read({ headers }: FastifyRequest): string | undefined {
    return parseCookie(headers.cookie ?? '')[NAME];
  }

  set(reply: FastifyReply, value: string, maxAge: number): void {
    const { pathname: path, protocol } = new URL(this.publicUrl.of('/'));
    const secure = protocol === 'https:' || reply.request.protocol === 'https';
    const cookie = stringifySetCookie({ name: NAME, value, maxAge, path, secure, httpOnly: true, sameSite: 'strict' });
    reply.header('set-cookie', cookie).header('cache-control', 'no-store');
  }

  /**
   * Refuses what another site makes a browser send. `SameSite` alone would trust every subdomain and port, and would
   * let that site sign a person in to a tenant of its choice. A request with neither header is not a browser's.
   */
  checkOrigin({ headers: { origin, 'sec-fetch-site': site }, host }: FastifyRequest): void {
    // Browsers send Sec-Fetch-Site only over HTTPS and to localhost. "none" is an address that the person typed.
    if (site === 'same-origin' || site === 'none') return;
    if (!site && (!origin || origin === new URL(this.publicUrl.of('/')).origin || URL.parse(origin)?.host === host))
      return;
    const detail = 'A page of another site sent this. If it was the console behind a proxy, set PUBLIC_URL.';
    throw new Problem(403, 'CROSS_SITE_REQUEST', detail);
  }
}
