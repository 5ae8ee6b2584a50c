import { once } from 'node:events';
import { connect } from 'node:net';

/** The text of an HTTP request. */
export function httpRequest(method, path, headers, body = '') {
  const lines = Object.entries({ host: 'localhost', ...headers }).map(([name, value]) => `${name}: ${value}\r\n`);
  return `${method} ${path} HTTP/1.1\r\n${lines.join('')}content-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
}

/** Makes requests that post JSON with a key. */
export function poster(path, apiKey) {
  const empty = httpRequest('POST', path, { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' });
  const head = empty.slice(0, empty.lastIndexOf('0\r\n\r\n'));
  return (json) => `${head}${Buffer.byteLength(json)}\r\n\r\n${json}`;
}

function percentile(sorted, share) {
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))];
}

/**
 * Sends `next(connection)` on each connection, one request after the other, until the time is up or `next` returns
 * nothing. It speaks just enough HTTP for answers with a Content-Length, since it shares two cores with what it measures.
 */
export async function load({ url, connections, seconds, next, onAnswer }) {
  const { hostname, port } = new URL(url);
  if (hostname !== '127.0.0.1') throw new Error('Load goes only to loopback.');
  const latencies = [];
  const statuses = {};
  const sockets = [];
  // All are open before the clock starts.
  while (sockets.length < connections) {
    sockets.push(connect({ host: hostname, port, noDelay: true }));
    await once(sockets.at(-1), 'connect');
  }
  const start = performance.now();

  async function drive(socket, connection) {
    let sentAt, status, missing, chunks;
    const send = () => {
      const request = performance.now() < start + seconds * 1000 ? next(connection) : undefined;
      if (request === undefined) return socket.end();
      [sentAt, missing, chunks] = [performance.now(), undefined, []];
      socket.write(request);
    };
    socket.on('data', (data) => {
      if (missing === undefined) {
        const bodyStart = data.indexOf('\r\n\r\n') + 4;
        const head = data.toString('latin1', 0, bodyStart);
        status = head.slice(9, 12);
        missing = Number(/content-length: (\d+)/i.exec(head)[1]);
        data = data.subarray(bodyStart);
      }
      if (onAnswer) chunks.push(data);
      if ((missing -= data.length) > 0) return;
      latencies.push(performance.now() - sentAt);
      statuses[status] = (statuses[status] ?? 0) + 1;
      onAnswer?.(Number(status), chunks);
      send();
    });
    socket.setTimeout(120_000, () => socket.destroy(new Error('No answer in two minutes.')));
    send();
    await once(socket, 'close');
  }

  await Promise.all(sockets.map(drive));
  const elapsed = (performance.now() - start) / 1000;
  const sorted = Float64Array.from(latencies).sort();
  return {
    count: sorted.length,
    perSecond: sorted.length / elapsed,
    median: percentile(sorted, 0.5),
    p99: percentile(sorted, 0.99),
    max: sorted.at(-1),
    statuses,
  };
}

/** A rate of errors is no result. */
export function allAnswered(result, status) {
  if (result.statuses[status] !== result.count)
    throw new Error(`Not all ${status}: ${JSON.stringify(result.statuses)}`);
  return result;
}
