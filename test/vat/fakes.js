import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

async function serve(handle, fake, path) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(fake, {
    url: `http://127.0.0.1:${server.address().port}${path}`,
    stop: () => server.close().closeAllConnections(),
  });
}

/**
 * The BZSt. `answer(query)` gives `[HTTP status, code]`, or `[HTTP status]` for a page that is no JSON, and may be
 * slow. `queries` holds what it was asked, and `mostAtOnce` how many it had open together.
 */
export function startBzst() {
  let open = 0;
  const fake = { queries: [], mostAtOnce: 0, answer: () => [200, 'evatr-0000'] };
  async function handle(request, response) {
    fake.mostAtOnce = Math.max(fake.mostAtOnce, ++open);
    const query = await json(request);
    const id = `query-${fake.queries.push(query)}`;
    const [status, code] = await fake.answer(query);
    open--;
    response.writeHead(status, { 'content-type': code ? 'application/json' : 'text/html' });
    response.end(
      code ? JSON.stringify({ id, anfrageZeitpunkt: new Date().toISOString(), status: code }) : '<h1>Wartung',
    );
  }
  return serve(handle, fake, '/app/v1/abfrage');
}

/**
 * The ECB. `files` holds `{day: {currency: rate}}` under `hist-90d` and `hist`. `before()` may be slow, or give an
 * HTTP status to fail with. `asked` holds the files that were asked for.
 */
export function startEcb(files = {}) {
  const fake = { files, asked: [], before: () => undefined };
  async function handle(request, response) {
    const file = /eurofxref-(.*)\.xml$/.exec(request.url)[1];
    fake.asked.push(file);
    const failure = await fake.before();
    if (failure) return response.writeHead(failure).end('<html><body>Try again later</body></html>');
    const cubes = (rates) =>
      Object.entries(rates).map(([currency, rate]) => `<Cube currency="${currency}" rate="${rate}"/>`);
    const days = Object.entries(fake.files[file] ?? {}).map(
      ([day, rates]) => `<Cube time="${day}">${cubes(rates).join('')}</Cube>`,
    );
    response.end(
      '<?xml version="1.0" encoding="UTF-8"?><gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01" ' +
        'xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref"><gesmes:subject>Reference rates</gesmes:subject>' +
        `<Cube>${days.join('\n')}</Cube></gesmes:Envelope>`,
    );
  }
  return serve(handle, fake, '/stats/eurofxref/eurofxref-hist-90d.xml');
}
