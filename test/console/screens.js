import axe from 'axe-core';
import { expect, test } from 'vitest';
import { apiAt, bodyOf } from '../support/api.js';
import { newEmail } from '../support/people.js';
import { OPERATOR_KEY } from '../support/service.js';
import { DESKTOP, PHONE } from './browser.js';
import { connectStripe, seedMoney, seedYear, stuckPayments } from './shop.js';

const SETTINGS = ['seller', 'invoices', 'tax', 'mail', 'reminders', 'datev', 'people', 'api', 'log'];
const FIRST_SCREEN_BYTES = 250_000;

/** What axe finds serious in the light or the dark, and whatever is wider than a phone. */
async function faultsOf(page, index) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const faults = await page.evaluate(async () => {
    // Base UI's guards pass the focus on at once, which axe cannot know.
    const { violations } = await window.axe.run(
      { exclude: '[data-base-ui-focus-guard]' },
      { resultTypes: ['violations'], preload: false },
    );
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  });
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  await page.emulateMedia({ colorScheme: index % 3 === 0 ? 'dark' : 'light' });
  return width > page.viewportSize().width ? [...faults, `${width} px wide`] : faults;
}

export function everyScreen({ stage, open }) {
  test('every screen is accessible and fits a phone, and the first is light', async () => {
    const { api, person, page } = await open({ viewport: PHONE });
    const { credited, unpaid } = await seedYear(api, 2025);
    await seedMoney(api, 2025, unpaid);
    await stuckPayments(api, await connectStripe(api, stage.stripe), [{ amount: 4900 }]);

    await person.signIn(api, '?year=2025');
    await person.sees('Vielleicht doppelt berechnet');
    const bytes = await page.evaluate(async () => {
      await document.fonts.ready;
      return performance.getEntries().reduce((sum, { transferSize = 0 }) => sum + transferSize, 0);
    });
    expect(bytes).toBeGreaterThan(100_000);
    expect(bytes).toBeLessThan(FIRST_SCREEN_BYTES);

    const invoice = `documents/${unpaid[1].id}`;
    const screens = [
      ...['?year=2025', 'documents?status=unpaid', invoice, `write?copy=${credited.id}`, 'bank', 'debits', 'reminders'],
      ...['schedules', 'schedule?name=wartung', 'shops', 'month-end?month=2025-12', 'account'],
      ...SETTINGS.map((section) => `settings/${section}`),
    ].map((address) => [address]);
    const opened = [
      [invoice, 'Mehr'],
      [invoice, 'Zahlung erfassen'],
      ['bank', 'Zuordnen'],
      ['shops', 'Klären'],
      ['', 'Menü', 'Abmelden'],
    ];
    const found = {};
    for (const [index, [address, ...clicks]] of [...screens, ...opened].entries()) {
      await person.go(address);
      await person.click(...clicks);
      await person.settled();
      const faults = await faultsOf(page, index);
      if (faults.length > 0) found[[address, ...clicks].join(' ')] = faults;
      await page.keyboard.press('Escape');
    }
    await page.setViewportSize(DESKTOP);
    await person.signIn(api, 'documents?status=unpaid');
    await page.reload();
    await person.settled();
    expect({ ...found, desktop: await faultsOf(page) }).toEqual({ desktop: [] });
  });

  test('so are the pages before a session', async () => {
    const { api, person, page } = await open({ viewport: PHONE });
    const { setupUrl } = bodyOf(await apiAt(stage.url, OPERATOR_KEY).post('/v1/setup-links', {}), 201);
    const { inviteUrl } = (await api.post('/v1/users', { email: newEmail(), role: 'issuer' })).body;
    const pages = { Anmelden: `${stage.url}/console`, Einrichten: setupUrl, 'Speichern und anmelden': inviteUrl };
    for (const [index, [button, url]] of Object.entries(pages).entries()) {
      await page.goto(url);
      await person.control(button).waitFor();
      expect(await faultsOf(page, index), button).toEqual([]);
    }
  });
}
