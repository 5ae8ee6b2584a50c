import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { eventually } from '../support/api.js';
import { findProgram } from '../support/programs.js';
import { scratchFolder } from '../support/service.js';

const downloadsPath = scratchFolder();

const first = (...names) => names.map((name) => findProgram(name)).find(Boolean);

export const chromiumPath = process.env.CHROMIUM ?? first('chromium', 'chromium-browser', 'google-chrome');
export const firefoxPath = process.env.FIREFOX ?? first('firefox-esr', 'firefox');

/** Neither browser resolves a name, so they reach nothing but the service on loopback. */
export const BROWSERS = {
  Chromium: () =>
    chromium.launch({
      executablePath: chromiumPath,
      downloadsPath,
      args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    }),
  // This channel drives an ordinary Firefox, through WebDriver BiDi. Playwright 1.65 and later cannot drive ESR 153.
  Firefox: async () =>
    (await import('playwright-for-esr')).firefox.launch({
      channel: 'moz-firefox',
      executablePath: firefoxPath,
      downloadsPath,
      firefoxUserPrefs: {
        'network.dns.disabled': true,
        'network.trr.mode': 5,
        'network.connectivity-service.enabled': false,
      },
    }),
};

export const PHONE = { width: 375, height: 740 };
export const DESKTOP = { width: 1440, height: 900 };

/** A person at the console. `complaints` gathers script errors, breaches of the policy and requests to other hosts. */
export class Visitor {
  complaints = [];

  static async arrive(browser, url, options) {
    const context = await browser.newContext({
      locale: 'de-DE',
      timezoneId: 'Pacific/Pago_Pago',
      viewport: DESKTOP,
      ...options,
    });
    return new Visitor(await context.newPage(), url);
  }

  constructor(page, url) {
    Object.assign(this, { page, url });
    const complain = (text) => this.complaints.push(text);
    page.setDefaultTimeout(Number(process.env.CONSOLE_TIMEOUT_MS ?? 30_000));
    page.on('pageerror', ({ message }) => complain(message));
    page.on(
      'console',
      (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && complain(message.text()),
    );
    page.on(
      'request',
      (request) => request.url().startsWith('http') && !request.url().startsWith(`${url}/`) && complain(request.url()),
    );
  }

  /** Takes a session as the sign-in form would, and opens a screen. */
  async signIn({ apiKey }, address = '') {
    const answer = await fetch(`${this.url}/v1/session`, {
      method: 'POST',
      body: JSON.stringify({ apiKey }),
      headers: { 'content-type': 'application/json' },
    });
    const [name, value] = answer.headers.get('set-cookie').split(';')[0].split('=');
    await this.page.context().addCookies([{ name, value, url: `${this.url}/` }]);
    await this.go(address);
    return this;
  }

  async go(address) {
    await this.page.goto(`${this.url}/console#/${address}`);
    await this.settled();
  }

  /** Waits for the screen, and for all that it reads. */
  async settled() {
    await this.page.waitForFunction(() => document.querySelector('h1') && !document.querySelector('[aria-busy]'));
  }

  /** The open dialog, or else the page. */
  get front() {
    return this.page.locator('[role=dialog], body:not(:has([role=dialog]))');
  }

  field(label, within = this.front) {
    return within.getByLabel(label, { exact: true }).filter({ visible: true });
  }

  /** Fills fields by their labels. An array picks an option, and `true` ticks a box. */
  async fill(values, within) {
    for (const [label, value] of Object.entries(values)) {
      const field = this.field(label, within).first();
      if (Array.isArray(value)) await field.selectOption({ label: value[0] });
      else if (value === true) await field.check();
      else await this.type(field, value);
    }
  }

  async type(field, text) {
    if (this.page.context().browser().browserType().name() === 'chromium') return field.fill(text);
    // Over BiDi, `fill` sets the value by script, which React does not take for input.
    await field.press('Control+a');
    await (text ? this.page.keyboard.type(text) : this.page.keyboard.press('Backspace'));
  }

  control(name, within = this.front) {
    const as = (role) => within.getByRole(role, { name, exact: true });
    return as('button').or(as('link')).or(as('menuitem')).first();
  }

  async click(...names) {
    for (const name of names) await this.control(name).click();
  }

  unfold(summary) {
    return this.front.locator('summary', { hasText: summary }).first().click();
  }

  /** Gets to a control or a field by Tab alone. */
  async tabTo(target) {
    await target.waitFor();
    for (let tabs = 0; !(await target.evaluate((element) => element === document.activeElement)); tabs++) {
      if (tabs > 80) throw new Error(`Tab does not reach ${target}.`);
      await this.page.keyboard.press('Tab');
    }
  }

  sees(text, within = this.page) {
    return within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  isAt(title) {
    return this.page.getByRole('heading', { level: 1, name: title }).waitFor();
  }

  /** What a screen reader says is wrong with a field. */
  async faultAt(label) {
    const field = this.field(label).and(this.page.locator('[aria-invalid=true]')).first();
    return field.evaluate((element) => document.getElementById(element.getAttribute('aria-describedby')).textContent);
  }

  section(name) {
    return this.page.getByRole('region', { name });
  }

  /** The text of each row of the screen's tables, with plain spaces. */
  async rows(within = this.page.getByRole('main')) {
    return (await within.locator('tbody tr').allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
  }

  /** The bytes of the file that a control saves. Firefox does not announce it, so the folder is watched. */
  async download(name) {
    const before = await readdir(downloadsPath);
    await this.click(name);
    return eventually(async () => {
      const added = (await readdir(downloadsPath)).filter((file) => !before.includes(file));
      if (added.length !== 1 || /\.(part|crdownload)$/.test(added[0])) return undefined;
      const bytes = await readFile(join(downloadsPath, added[0]));
      return bytes.length > 0 && bytes;
    });
  }

  upload(name, text) {
    return this.front
      .locator('input[type=file]')
      .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(text) });
  }
}
