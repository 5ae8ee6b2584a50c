import { expect, test } from 'vitest';
import { FAILURES, MAIN_FLOWS } from './flows/index.js';
import { rareSales } from './flows/writing.js';
import { everyScreen } from './screens.js';
import { inBrowser, setStage } from './stage.js';

const stage = setStage();

test('the page needs no key, comes with a strict policy, and may be cached only where its name holds a hash', async () => {
  const answer = await fetch(`${stage.url}/console/`);
  expect([answer.status, answer.url]).toEqual([200, `${stage.url}/console`]);
  expect(answer.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';(?!.*unsafe)/);
  expect(answer.headers.get('cache-control')).toBe('public, max-age=0');
  const [, script] = /src="([^"]+)"/.exec(await answer.text());
  const { headers } = await fetch(new URL(script, answer.url));
  expect([headers.get('content-encoding'), headers.get('cache-control')]).toEqual([
    'gzip',
    expect.stringContaining('immutable'),
  ]);
  expect((await fetch(`${stage.url}/console/console.module.js`)).status).toBe(404);
});

inBrowser('Chromium', stage, ...MAIN_FLOWS, ...FAILURES, rareSales, everyScreen);
