import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/**
 * A loopback proxy in front of a test's own PostgreSQL. `atNext(text, fault)` hands the next message that holds `text`
 * to `fault` instead of passing it on, and settles once that has happened.
 */
export async function proxyTo(databaseUrl) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port) };
  const sockets = new Set();
  let trap;
  let silent = false;

  const server = createServer({ noDelay: true }, (service) => {
    const database = connect({ ...target, noDelay: true });
    for (const [one, other] of [
      [service, database],
      [database, service],
    ]) {
      sockets.add(one.on('error', () => {}).on('close', () => other.end()));
    }
    database.on('data', (answer) => silent || service.write(answer));
    service.on('data', (message) => {
      if (silent) return;
      if (!trap || !message.includes(trap.text)) return void database.write(message);
      const { fault, sprung } = trap;
      trap = undefined;
      sprung(fault({ message, service, database }));
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  url.port = server.address().port;

  return {
    url: url.href,
    atNext: (text, fault) => new Promise((sprung) => (trap = { text, fault, sprung })),
    /** Drops everything without a word, as a broken network does. */
    silence: () => (silent = true),
    restore() {
      for (const socket of sockets) socket.destroy();
      silent = false;
    },
  };
}

/** PostgreSQL gets the message, and its answer is lost with the connection. */
export function loseAnswer({ message, service, database }) {
  database.removeAllListeners('data').once('data', () => service.destroy());
  database.write(message);
}

export function loseMessage({ service }) {
  service.destroy();
}

/** A client that freezes within a statement. Its first message, Parse or Bind, is whole, so the session is not idle. */
export function stopHalfWay({ message, service, database }) {
  service.removeAllListeners('data');
  const firstLength = 1 + message.readInt32BE(1);
  database.write(message.subarray(0, firstLength + 10));
}
