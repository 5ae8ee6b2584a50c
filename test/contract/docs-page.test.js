import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { createTenant } from '../support/api.js';
import { findProgram } from '../support/programs.js';
import { startService } from '../support/service.js';
import { operations } from './open-api.js';

const executablePath = findProgram('chromium');

test.skipIf(!executablePath)('/docs lists every route, issues its example, and asks no other host', async () => {
  const [service, browser] = await Promise.all([startService(), chromium.launch({ executablePath })]);
  onTestFinished(() => Promise.all([service.stop(), browser.close()]));
  const api = await createTenant(service.url);
  const page = await browser.newPage();
  const foreign = [];
  await page.route(
    (url) => url.origin !== service.url,
    (route) => foreign.push(route.request().url()) && route.abort(),
  );

  await page.goto(`${service.url}/docs`);
  const issuing = page.locator('#operations-Invoices-postInvoices');
  await issuing.locator('.opblock-summary-control').click();
  expect(await page.locator('.opblock').count()).toBe(Object.keys(operations).length);
  await page.evaluate(
    (key) =>
      window.ui.authActions.authorize({
        apiKey: { name: 'apiKey', value: key, schema: { type: 'http', scheme: 'bearer' } },
      }),
    api.apiKey,
  );
  await issuing.getByRole('button', { name: 'Try it out' }).click();
  await issuing.getByRole('button', { name: 'Execute' }).click();

  expect(await issuing.locator('.live-responses-table').innerText()).toMatch(/201[^]*RE-2026-1/);
  expect(await page.locator('.errors-wrapper').count()).toBe(0);
  expect(foreign).toEqual([]);
});
