import { BROWSERS, Visitor } from '../test/console/browser.js';
import { bodyOf } from '../test/support/api.js';
import { STORED, withMillion } from './support/million.js';
import { figure, heading, median, ms, whole } from './support/report.js';

const ROUNDS = 3;

/** From a screen's first request to its last answer, on a page that has read nothing yet. Also names the slowest request. */
async function waitFor(visitor, address) {
  const { page } = visitor;
  await page.evaluate(() => (location.hash = '#/account'));
  await page.reload();
  await visitor.settled();
  await page.evaluate((hash) => {
    performance.clearResourceTimings();
    location.hash = hash;
  }, `#/${address}`);
  const requests = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .filter(({ name }) => name.includes('/v1/'))
        .map((entry) => entry.toJSON()),
    );
  let seen = [];
  for (let before = -1; seen.length === 0 || seen.length > before; seen = await requests()) {
    before = seen.length;
    await page.waitForTimeout(150);
    await page.waitForFunction(() => !document.querySelector('[aria-busy]'));
  }
  const slowest = seen.reduce((one, other) => (one.duration > other.duration ? one : other));
  const start = Math.min(...seen.map(({ startTime }) => startTime));
  const until = (entries) => Math.max(start, ...entries.map(({ responseEnd }) => responseEnd)) - start;
  const others = until(seen.filter((entry) => entry !== slowest));
  return { took: until(seen), others, slowest: new URL(slowest.name).pathname };
}

heading(
  `The console's screens among ${whole(STORED)} invoices: until each has its data, in Chromium on the same cores`,
);
await withMillion(async ({ api, service }) => {
  bodyOf(await api.patch('/v1/settings', { datev: { adviserNumber: 1001, clientNumber: 1 } }));
  const [some] = bodyOf(await api.get(`/v1/invoices?limit=1&afterPosition=${STORED / 2}`)).data;
  const browser = await BROWSERS.Chromium();
  try {
    const visitor = await (await Visitor.arrive(browser, service.url)).signIn(api);
    const lists = ['documents', 'documents?status=overdue', 'documents?q=mueller', `documents/${some.number}`];
    for (const address of [
      '?year=2026',
      ...lists,
      'bank',
      'reminders',
      'shops',
      'month-end?month=2026-06',
      'settings/log',
    ]) {
      const rounds = [];
      for (let round = 0; round < ROUNDS; round++) rounds.push(await waitFor(visitor, address));
      const took = median(rounds.map((round) => round.took));
      const { slowest, others } = rounds.at(-1);
      figure(
        `#/${address}`,
        `${ms(took)} (slowest: ${slowest}; the rest within ${ms(others)})`,
        'under 300 ms',
        took < 300,
      );
    }
  } finally {
    await browser.close();
  }
});
