import { chromium } from 'playwright-core';
import { findProgram } from '../support/programs.js';

export const chromiumPath =
  process.env.CHROMIUM ??
  ['chromium', 'chromium-browser', 'google-chrome'].map((name) => findProgram(name)).find(Boolean);

/** The browser resolves no name, so it can reach nothing but the service on loopback. */
export function launchBrowser() {
  const args = ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  return chromium.launch({ executablePath: chromiumPath, args });
}

/** A new tab on the page. `complaints` gathers script errors, breaches of the policy and requests to other hosts. */
export async function openConsole(browser, url, options = {}) {
  const page = await browser.newPage({ locale: 'de-DE', timezoneId: 'Pacific/Pago_Pago', ...options });
  const complaints = [];
  page.setDefaultTimeout(20_000);
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on(
    'console',
    (message) => /Content Security Policy|Trusted/.test(message.text()) && complaints.push(message.text()),
  );
  page.on(
    'request',
    (request) => /^http/.test(request.url()) && !request.url().startsWith(`${url}/`) && complaints.push(request.url()),
  );
  await page.goto(`${url}/console`);
  return { page, complaints };
}

export async function signIn(page, apiKey) {
  await page.locator('#key:focus').waitFor();
  await page.keyboard.insertText(apiKey);
  await page.keyboard.press('Enter');
}

/** Waits for the screen with this title, and for all that it reads. */
export async function loaded(page, title) {
  await page.getByRole('heading', { level: 1, name: title }).waitFor();
  await page.locator('body:not(:has([aria-busy]))').waitFor();
}
