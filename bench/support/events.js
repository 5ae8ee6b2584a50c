import { sql } from '../../test/support/postgres.js';
import { allAnswered, load } from './load.js';
import { figure, ms, times, whole } from './report.js';

export const SECONDS = 8;
export const CONNECTIONS = 64;
/** Real events are about this long. The fakes leave out the fields that are not read. */
export const EVENT_BYTES = 4000;

/** Sends a source's events over and over, and checks that each one that was answered is stored. */
export async function acknowledge(name, { services, databaseUrl }, tenantId, requests, baseline) {
  let sent = 0;
  const next = () => requests[sent++ % requests.length];
  const run = async (seconds) =>
    allAnswered(await load({ url: services[0].url, connections: CONNECTIONS, seconds, next }), 200);
  await run(2);
  const { perSecond, p99 } = await run(SECONDS);
  const count = 'SELECT count(*)::int AS stored FROM operations WHERE tenant_id = $1';
  const [{ stored }] = await sql(databaseUrl, count, [tenantId]);
  if (stored !== sent) throw new Error(`${sent} events were answered, but ${stored} stored.`);
  // The backlog would weigh on the next figure.
  await sql(databaseUrl, `DELETE FROM operations WHERE tenant_id = $1 AND status = 'queued'`, [tenantId]);
  const value = `${whole(perSecond)}/s, ${times(perSecond / baseline)} pgbench, p99 ${ms(p99)}`;
  figure(name, value, '3x, and p99 under 100 ms', perSecond >= 3 * baseline && p99 < 100);
}
