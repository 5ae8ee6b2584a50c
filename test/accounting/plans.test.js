import { describe, test } from 'vitest';
import { bodyOf } from '../support/api.js';
import { expectSameReading, PROBED_DAY, usePlanRig } from '../support/buffers.js';
import { postgresBin } from '../support/postgres.js';
import { DATEV_NUMBERS, download } from './files.js';
import { act, pay } from './year.js';

const DAY = `from=${PROBED_DAY}&to=${PROBED_DAY}`;
const REPORTS = 'vat ec-sales oss vat-details journal open-items payments completeness duplicates'.split(' ');

const grownBy = (index) => ({
  issueDate: index % 2 ? '2026-03-10' : '2026-07-10',
  payments: [{ amountCents: 1, method: 'card', reference: `payment-${index}` }],
});

async function probesFor(api) {
  bodyOf(await api.patch('/v1/settings', { datev: DATEV_NUMBERS }));
  const invoice = await api.issue({ issueDate: PROBED_DAY });
  await pay(api, invoice, 100, PROBED_DAY);
  await pay(api, invoice, 100, PROBED_DAY, 'writeOff');
  await act(api, invoice, 'credit-notes', { issueDate: PROBED_DAY, grossCents: 100 });
  const paths = [
    ...REPORTS.map((name) => `reports/${name}?${DAY}`),
    `reports/vat?basis=payment&${DAY}`,
    ...['sales', 'payments'].map((content) => `exports/datev?content=${content}&${DAY}`),
    `exports/gobd?${DAY}`,
  ];
  return Object.fromEntries(paths.map((path) => [path, () => download(api, path)]));
}

describe.skipIf(!postgresBin)("one day's reports read no more as the tenant grows", () => {
  const rig = usePlanRig();

  test.each([
    ['without statistics', false],
    ['with stale ones', true],
  ])('%s', async (_, stale) => {
    await expectSameReading(
      rig,
      async (api) => {
        // Each probe exports what is new. The least of its three runs is one that finds all handed out.
        const pending = (query) => async () => {
          const { bookings } = (await download(api, `exports/datev/pending?${query}`)).body;
          if (bookings > 0) await download(api, `exports/datev?onlyNew=true&${query}`);
        };
        const probes = await probesFor(api);
        return { ...probes, pending: pending(''), 'pending payments': pending('content=payments') };
      },
      { stale, grownBy },
    );
  });
});
