// Loaded into the service by `--import`. Prints every route that Fastify is given, whoever adds it.
import { subscribe } from 'node:diagnostics_channel';

subscribe('fastify.initialization', ({ fastify }) =>
  fastify.addHook('onRoute', ({ method, url }) => {
    for (const verb of [method].flat()) console.log(`route ${verb} ${url}`);
  }),
);
