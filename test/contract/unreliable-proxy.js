import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

/**
 * A loopback proxy to `target` for the length of a test. `fateOf(request, count)` says what becomes of each request:
 * `pass`; `reset` before it is sent on; `drop`, `cut` or `badGateway` after the service has answered; `lateRequest` or
 * `lateAnswer` by `delayMs`; or `{status, headers, body}` to answer with instead.
 */
export async function startProxy(target, fateOf, delayMs = 0) {
  const requests = [];
  const running = new Set();

  async function serve(incoming, response) {
    const { method, url, headers, socket } = incoming;
    const request = { method, url, headers, body: (await buffer(incoming)).toString(), at: performance.now() };
    const fate = (request.fate = fateOf(request, requests.push(request)) ?? 'pass');
    if (fate.status) return response.writeHead(fate.status, fate.headers).end(JSON.stringify(fate.body));
    if (fate === 'reset') return socket.resetAndDestroy();
    if (fate === 'lateRequest') await sleep(delayMs);
    const answer = await fetch(target + url, { method, headers, body: request.body || undefined });
    const bytes = Buffer.from(await answer.arrayBuffer());
    request.status = answer.status;
    if (fate === 'drop') return socket.destroy();
    if (fate === 'badGateway') return response.writeHead(502).end('<h1>Bad Gateway</h1>');
    if (fate === 'lateAnswer') await sleep(delayMs);
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    if (fate === 'cut') response.write(bytes.subarray(0, bytes.length / 2), () => socket.destroy());
    else response.end(bytes);
  }

  const server = createServer((incoming, response) => {
    const work = serve(incoming, response).catch(() => response.destroy());
    running.add(work);
    work.then(() => running.delete(work));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests, settled: () => Promise.all(running) };
}

/** A fate that answers as the service would. */
export function problem(status, code, headers = {}) {
  return { status, headers: { 'content-type': 'application/problem+json', ...headers }, body: { status, code } };
}
