import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { barePayment } from '../../dist/test/stripe/fake/flows.js';
import { FakeStripe } from '../../dist/test/stripe/fake/server.js';
import { bodyOf, createTenant, eventually } from '../support/api.js';
import { startService } from '../support/service.js';
import { chromiumPath, launchBrowser, loaded, openConsole, signIn } from './browser.js';
import { AWKWARD_NAMES, seedShop } from './shop.js';

const MAY = 'from=2025-05-01&to=2025-05-31';
const euros = (cents) => (cents / 100).toLocaleString('de-DE', { style: 'currency', currency: 'EUR' });

let stripe, service;

beforeAll(async () => {
  stripe = await FakeStripe.start();
  service = await startService({ env: { STRIPE_API_URL: stripe.url } });
});

afterAll(async () => {
  await service?.stop();
  await stripe?.stop();
});

test('the page needs no key, and comes with a strict policy', async () => {
  const answer = await fetch(`${service.url}/console/`);
  expect([answer.status, answer.url]).toEqual([200, `${service.url}/console`]);
  expect(answer.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';(?!.*unsafe)/);
  for (const [, path] of (await answer.text()).matchAll(/(?:src|href)="([^"]+)"/g)) {
    expect((await fetch(new URL(path, answer.url))).status, path).toBe(200);
  }
  expect((await fetch(`${service.url}/console/console.module.js`)).status).toBe(404);
});

describe.skipIf(!chromiumPath)('in Chromium', () => {
  let browser, api, accountant, seeded;

  beforeAll(async () => {
    [browser, api] = await Promise.all([launchBrowser(), createTenant(service.url)]);
    [seeded, accountant] = await Promise.all([seedShop(api), api.as('accountant')]);
  });

  afterAll(() => browser?.close());

  async function open({ apiKey }, options) {
    const { page, complaints } = await openConsole(browser, service.url, options);
    onTestFinished(async () => {
      await page.close();
      expect(complaints).toEqual([]);
    });
    await signIn(page, apiKey);
    return page;
  }

  /** Gets to a control by Tab alone, and presses Enter. */
  async function press(page, role, name) {
    const control = page.getByRole(role, { name, exact: true });
    await control.waitFor();
    for (let tabs = 0; !(await control.evaluate((element) => element === document.activeElement)); tabs++) {
      if (tabs > 100) throw new Error(`Tab does not reach "${name}".`);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Enter');
  }

  async function downloaded(page, name) {
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'button', name)]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  const cellsOf = (row) => row.getByRole('cell').allTextContents();

  test('an accountant does the month-end with the keyboard alone', async () => {
    const page = await open(accountant);
    await loaded(page, 'Übersicht 2025');
    const { totals, data } = bodyOf(await api.get(`/v1/reports/vat?${MAY}`));
    const sums = [euros(totals.netCents), euros(totals.vatCents)];
    expect((await cellsOf(page.getByRole('row', { name: /^Mai/ }))).slice(1, 4)).toEqual(['offen', ...sums]);

    await press(page, 'link', 'Mai');
    await loaded(page, 'Monatsabschluss Mai 2025');
    await page.getByText('19 Belege. Keine Nummer fehlt.').waitFor();
    await page.getByText('Rechnungen mit Empfänger, Tag und Betrag einer früheren: 1').waitFor();
    expect(await cellsOf(page.getByRole('row', { name: /^81/ }))).toEqual([
      '81',
      'Inland 19\u00a0%',
      euros(data[0].netCents),
      euros(data[0].vatCents),
    ]);
    await press(page, 'button', 'Jetzt prüfen');
    await page.getByText((await api.get('/v1/ledger/verify')).body.head.hash).waitFor();

    const batch = await downloaded(page, 'Buchungsstapel exportieren');
    expect(batch.name).toMatch(/^EXTF_.*\.csv$/);
    expect(batch.bytes.toString('latin1')).toContain(`"${seeded.creditNote.number}"`);
    await page.getByText('Es ist nichts mehr zu exportieren.').waitFor();
    expect((await downloaded(page, 'Belege dazu')).bytes.subarray(0, 2).toString()).toBe('PK');
    const journal = await downloaded(page, 'Rechnungsausgangsbuch CSV');
    expect(journal.bytes.toString()).toBe((await api.get(`/v1/reports/journal?${MAY}&format=csv`)).text);

    await press(page, 'button', 'Monat abschließen');
    await press(page, 'button', 'Abbrechen');
    await loaded(page, 'Monatsabschluss Mai 2025');
    expect((await api.get('/v1/periods')).body).toEqual({ closedThrough: null });
    // An invoice that slips in before the lock must not be missed.
    await api.issue({ issueDate: '2025-05-31' });
    await press(page, 'button', 'Monat abschließen');
    await press(page, 'button', 'Endgültig abschließen');
    await page.getByText('Die Bücher sind bis zum 31.05.2025 abgeschlossen.').waitFor();
    await page.getByText('Noch nicht exportiert: 1 Beleg,').waitFor();
    expect((await api.get('/v1/periods')).body).toEqual({ closedThrough: '2025-05-31' });

    await press(page, 'link', 'Monatsabschluss');
    await loaded(page, 'Monatsabschluss Juni 2025');
  });

  test('every file of the month-end downloads', async () => {
    const page = await open(accountant);
    await page.goto(`${service.url}/console#month-end?month=2025-01`);
    await loaded(page, 'Monatsabschluss Januar 2025');
    const names = [];
    for (const button of await page.getByRole('button', { name: /(CSV|XLSX|ZIP)$/ }).all()) {
      const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
      names.push(download.suggestedFilename());
      // Chromium drops a page's downloads past the tenth in a second.
      await page.waitForTimeout(120);
    }
    expect(new Set(names).size).toBe(14);
    expect(names.filter((name) => !/\.(csv|xlsx|zip)$/.test(name))).toEqual([]);
  });

  test('documents can be paged, searched and opened', async () => {
    const page = await open(accountant);
    await press(page, 'link', 'Belege');
    await loaded(page, 'Belege');
    const numbers = (await api.all('/v1/invoices?order=desc')).map(({ number }) => number);
    const shown = () => page.getByRole('table').getByRole('link').allTextContents();
    await page.getByRole('link', { name: 'Ältere' }).click();
    await page.getByText('Seite 2').waitFor();
    expect(await shown()).toEqual(numbers.slice(25, 50));
    await page.getByRole('link', { name: 'Neuere' }).click();
    await page.getByText('Seite 1').waitFor();
    expect(await shown()).toEqual(numbers.slice(0, 25));

    await page.getByRole('searchbox').fill('musterladen');
    await page.keyboard.press('Enter');
    await expect.poll(shown, { timeout: 20_000 }).toEqual([seeded.creditNote.number, seeded.invoice.number]);
    await press(page, 'link', seeded.invoice.number);
    await loaded(page, `Rechnung ${seeded.invoice.number}`);
    const section = (name) => page.locator('section', { has: page.getByRole('heading', { name }) });
    expect(await cellsOf(section('Korrekturen'))).toContain(euros(-1190));
    expect(await cellsOf(section('Zahlungen'))).toContain(euros(3000));
    expect(await section('Anfragen').locator('.badge').allTextContents()).toEqual([
      'ausgestellt',
      'wiederholt',
      'andere Daten',
    ]);
    const pdf = await downloaded(page, 'PDF');
    expect(pdf.bytes.equals((await api.get(`/v1/invoices/${seeded.invoice.id}/pdf`)).bytes)).toBe(true);
  });

  test('names stay text', async () => {
    const page = await open(accountant);
    for (const name of AWKWARD_NAMES) {
      await page.goto(`${service.url}/console#documents?${new URLSearchParams({ q: name })}`);
      await page.getByRole('row').filter({ hasText: name }).getByRole('link').click();
      await loaded(page, 'Rechnung');
      expect(await page.locator('h1 + p').textContent()).toBe(name);
      expect(await page.locator('main :is(script, img)').count()).toBe(0);
    }
  });

  test('a Stripe sale that needs attention is shown, in English too, and holds up its month', async () => {
    const [seller, account] = [await createTenant(service.url), stripe.openAccount()];
    const connection = { apiKey: account.apiKey, webhookSecrets: [account.webhookSecret], issuer: 'stripe' };
    const { webhookPath } = bodyOf(await seller.put('/v1/stripe', { ...connection, graceSeconds: 0 }));
    barePayment(account, { amount: 4900 });
    for (const event of account.takeEvents()) await account.deliver(service.url + webhookPath, event);
    await eventually(async () => (await seller.all('/v1/stripe/sales?status=needsAttention')).length === 1);

    const page = await open(await seller.as('accountant'), { locale: 'en-US' });
    await press(page, 'link', 'Month-end');
    await press(page, 'link', 'Some sales need attention.');
    await page.getByText('VAT rate unknown').waitFor();
    await page.getByText('€49.00').waitFor();
    await press(page, 'button', 'Deutsch');
    await page.getByText('Steuersatz unbekannt').waitFor();
    expect(await page.getAttribute('html', 'lang')).toBe('de');
  });

  test('a wrong key is explained, and signing out forgets the key', async () => {
    const page = await open({ apiKey: 'wrong' });
    await page.getByRole('alert').getByText('unbekannt').waitFor();
    await signIn(page, (await api.as('issuer')).apiKey);
    await page.getByRole('alert').getByText('accountant oder admin').waitFor();
    await signIn(page, ` ${accountant.apiKey} `);
    await press(page, 'button', 'Abmelden');
    await loaded(page, 'Anmelden');
    expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage, document.cookie]))).toBe(
      '[{},{},""]',
    );
  });

  test('no screen is wider than a phone', async () => {
    const page = await open(accountant, { viewport: { width: 360, height: 700 } });
    const screens = {
      overview: 'Übersicht',
      documents: 'Belege',
      [`document?number=${seeded.invoice.number}`]: 'Rechnung',
      'month-end?month=2025-05': 'Monatsabschluss',
      stripe: 'Stripe',
    };
    for (const [address, title] of Object.entries(screens)) {
      await page.goto(`${service.url}/console#${address}`);
      await loaded(page, title);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), title).toBeLessThanOrEqual(360);
    }
  });
});
