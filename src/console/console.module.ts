import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import { Module } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';

/** The build puts `static/` and the compiled `page/` here. */
const PUBLIC_FOLDER = fileURLToPath(new URL('public', import.meta.url));

const HEADERS = {
  'content-security-policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    // A PDF is fetched with the key, and then shown from memory.
    'frame-src blob:',
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join('; '),
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
};

/** Serves the accountant's page. It is only files: all that it shows comes through the public API. */
@Module({})
export class ConsoleModule {
  constructor({ httpAdapter }: HttpAdapterHost) {
    httpAdapter.getInstance<FastifyInstance>().register(async (server) => {
      server.addHook('onRequest', async (_, reply) => void reply.headers(HEADERS));
      await server.register(fastifyStatic, { root: PUBLIC_FOLDER, prefix: '/console/', index: false });
      // The page's addresses are relative, so that it also works under a proxy's path prefix.
      server.get('/console', (_, reply) => reply.sendFile('index.html'));
      server.get('/console/', (_, reply) => reply.redirect('../console'));
    });
  }
}
