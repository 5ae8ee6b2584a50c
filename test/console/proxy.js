import { once } from 'node:events';
import { createServer, request } from 'node:http';

const PREFIX = '/rechnungen';

/** A reverse proxy that serves `target` under a path prefix and, as nginx does by default, rewrites `Host`. */
export async function startProxy() {
  const server = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith(`${PREFIX}/`)) return outgoing.writeHead(404).end();
    const url = new URL(proxy.target + incoming.url.slice(PREFIX.length));
    const forwarded = request(
      url,
      { method: incoming.method, headers: { ...incoming.headers, host: url.host } },
      (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const proxy = {
    url: `http://127.0.0.1:${server.address().port}${PREFIX}`,
    target: undefined,
    stop: () => server.close().closeAllConnections(),
  };
  return proxy;
}
