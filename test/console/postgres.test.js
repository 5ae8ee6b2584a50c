import { describe, expect, test } from 'vitest';
import { postgresBin, sql, startPostgres } from '../support/postgres.js';
import { firefoxPath } from './browser.js';
import { MAIN_FLOWS } from './flows/index.js';
import * as writing from './flows/writing.js';
import { startProxy } from './proxy.js';
import { inBrowser, setStage } from './stage.js';

function afterRestore({ stage, open }) {
  test('an admin lifts the hold after a restore, and lost numbers are not drawn again', async () => {
    const { api, person } = await open();
    await api.issue();
    const now = new Date().toISOString();
    await sql(stage.databaseUrl, 'UPDATE tenants SET hold = $2 WHERE id = $1', [
      api.tenantId,
      { cause: 'restore', since: now, heldAt: now },
    ]);
    await sql(stage.databaseUrl, 'UPDATE ledgers SET set_up = DEFAULT WHERE tenant_id = $1', [api.tenantId]);
    await person.signIn(api);
    await person.click('Betrieb freigeben');
    await person.fill({
      'Zuletzt vergebene Nummern': 'XY-3',
      'Ich habe nachgesehen: Keine spätere Nummer ging hinaus.': true,
    });
    await person.click('Freigeben');
    expect(await person.faultAt('Zuletzt vergebene Nummern')).toContain('passt zu keinem Nummernkreis');
    await person.fill({ 'Zuletzt vergebene Nummern': 'RE-2026-3' });
    await person.click('Freigeben');
    await person.sees('Der Betrieb läuft wieder.');
    expect((await api.issue()).number).toBe('RE-2026-4');
  });
}

describe.skipIf(!postgresBin)('on PostgreSQL, behind a proxy with a path prefix', () => {
  const stage = setStage(async () => {
    const [cluster, proxy] = await Promise.all([startPostgres(), startProxy()]);
    return { databaseUrl: cluster.url, proxy, stop: () => Promise.all([proxy.stop(), cluster.stop()]) };
  });
  // The main flows need one browser here. Each meets a refusal on its way, but for that of writing.
  inBrowser('Chromium', stage, ...(firefoxPath ? [] : MAIN_FLOWS), writing.failures, afterRestore);
  inBrowser('Firefox', stage, ...MAIN_FLOWS);
});
