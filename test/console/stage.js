import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { FakeStripe } from '../../dist/test/stripe/fake/server.js';
import { createTenant } from '../support/api.js';
import { startService } from '../support/service.js';
import { BROWSERS, chromiumPath, firefoxPath, Visitor } from './browser.js';

/** Starts a service for this file. `prepare` may give it a database and an address. */
export function setStage(prepare = () => ({})) {
  const stage = {};
  let service, stopOthers;
  beforeAll(async () => {
    const { databaseUrl, proxy, stop } = await prepare();
    stopOthers = stop;
    stage.stripe = await FakeStripe.start();
    const env = {
      STRIPE_API_URL: stage.stripe.url,
      ALLOW_PRIVATE_TARGETS: 'true',
      ...(proxy && { PUBLIC_URL: proxy.url }),
    };
    service = await startService({ databaseUrl, env });
    if (proxy) proxy.target = service.url;
    Object.assign(stage, { databaseUrl, url: proxy?.url ?? service.url });
  });
  afterAll(async () => {
    await service?.stop();
    await stage.stripe?.stop();
    await stopOthers?.();
  });
  return stage;
}

/** Declares tests that run in a browser. Each gets the stage, and ways to a visitor who must have nothing to complain of. */
export function inBrowser(name, stage, ...declarations) {
  describe.skipIf(!{ Chromium: chromiumPath, Firefox: firefoxPath }[name])(`in ${name}`, { timeout: 180_000 }, () => {
    let browser;
    beforeAll(async () => void (browser = await BROWSERS[name]()));
    afterAll(() => browser?.close());

    async function visitor(options) {
      const arrived = await Visitor.arrive(browser, stage.url, options);
      onTestFinished(async ({ task }) => {
        if (task.result.state === 'fail')
          console.log(arrived.page.url(), await arrived.page.locator('.fault, .notice, .toast').allTextContents());
        await arrived.page.context().close();
        expect(arrived.complaints).toEqual([]);
      });
      return arrived;
    }
    /** A new tenant, and a visitor who is not yet signed in to it. */
    async function open(options) {
      const [api, person] = await Promise.all([createTenant(stage.url), visitor(options)]);
      return { api, person, page: person.page };
    }
    for (const declare of declarations) declare({ stage, visitor, open });
  });
}

/** `expect.poll`, with the patience that a loaded machine needs. */
export const soon = (probe) => expect.poll(probe, { timeout: Number(process.env.CONSOLE_TIMEOUT_MS ?? 30_000) });
