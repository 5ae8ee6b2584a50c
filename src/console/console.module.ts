import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import { Module } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';

/** Vite builds `page/` into this folder. */
const PUBLIC_FOLDER = fileURLToPath(new URL('public', import.meta.url));

const HEADERS = {
  'content-security-policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "font-src 'self'",
    // A logo is shown from memory before it is saved.
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join('; '),
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
};

/** Serves the console. It is only files: all that it shows comes through the public API. */
@Module({})
export class ConsoleModule {
  constructor({ httpAdapter }: HttpAdapterHost) {
    httpAdapter.getInstance<FastifyInstance>().register(async (server) => {
      server.addHook('onRequest', async (_, reply) => void reply.headers(HEADERS));
      // A file's name holds the hash of its content, so it never changes.
      await server.register(fastifyStatic, {
        root: `${PUBLIC_FOLDER}/console`,
        prefix: '/console/',
        index: false,
        preCompressed: true,
        immutable: true,
        maxAge: '1y',
      });
      // The page's addresses are relative, so that it also works under a proxy's path prefix.
      server.get('/console', (_, reply) =>
        reply.sendFile('index.html', PUBLIC_FOLDER, { immutable: false, maxAge: 0 }),
      );
      server.get('/console/', (_, reply) => reply.redirect('../console'));
    });
  }
}
