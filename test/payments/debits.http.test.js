import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { bodyOf, RECIPIENT } from '../support/api.js';
import { findProgram } from '../support/programs.js';
import { newTenant } from '../support/shared-service.js';
import { camt, csv, lump, mt940, transfer } from './files.js';
import {
  bill,
  CREDITOR,
  inDays,
  keyed,
  MANDATE,
  mattersOf,
  openCentsOf,
  pay,
  transactionsOf,
  upload,
  verdictsOf,
} from './shop.js';

const XSD = fileURLToPath(new URL('../../../shared/bank-samples/pain.008.001.08.xsd', import.meta.url));
const collectOn = inDays(5);
const onTheDay = { day: collectOn };
const later = { day: inDays(8) };

const collect = (api) => keyed(api, 'direct-debit-runs', { collectOn });
const xmlOf = async (api, { id }) => (await api.get(`/v1/direct-debit-runs/${id}/xml`)).text;
const statusesOf = async (api, { id }) =>
  bodyOf(await api.get(`/v1/direct-debit-runs/${id}`)).debits.map(({ status }) => status);

/** Two invoices of 119.00 and 238.00 EUR in a run. */
async function collecting() {
  const api = await newTenant({ seller: CREDITOR });
  const invoices = [await bill(api, { directDebit: MANDATE }), await bill(api, { directDebit: MANDATE }, 20_000)];
  const run = bodyOf(await collect(api), 201);
  const ids = [...(await xmlOf(api, run)).matchAll(/<EndToEndId>(\w+)/g)].map(([, id]) => id);
  return { api, invoices, run, ids };
}

test('an invoice that was paid otherwise is collected once that payment is taken back', async () => {
  const api = await newTenant({ seller: CREDITOR });
  const invoice = await bill(api, { directDebit: MANDATE });
  await pay(api, invoice, 11_900, '2026-05-03');
  expect((await collect(api)).body.code).toBe('NOTHING_TO_COLLECT');
  await pay(api, invoice, -11_900, '2026-05-04');
  expect(bodyOf(await collect(api), 201)).toMatchObject({ count: 1, sumCents: 11_900 });
  await pay(api, invoice, 1900, '2026-05-05');
  expect((await collect(api)).body.code).toBe('NOTHING_TO_COLLECT');
});

test('a run takes what is open and due, once', async () => {
  const api = await newTenant({ seller: CREDITOR });
  const [partly, paid] = [await bill(api, { directDebit: MANDATE }), await bill(api, { directDebit: MANDATE })];
  await pay(api, partly, 1900, '2026-05-03');
  await pay(api, paid, 11_900, '2026-05-03');
  await bill(api, { directDebit: MANDATE, dueDate: inDays(6) });
  await bill(api);
  expect(bodyOf(await api.get(`/v1/direct-debit-runs/collectable?collectOn=${collectOn}`))).toMatchObject({
    count: 1,
    sumCents: 10_000,
  });
  const both = (await Promise.all([collect(api), collect(api)]))
    .sort((a, b) => a.status - b.status)
    .map(({ body }) => body);
  expect(both).toMatchObject([{ count: 1, sumCents: 10_000 }, { code: 'NOTHING_TO_COLLECT' }]);

  bodyOf(
    await keyed(api, `invoices/${partly.id}/replacement`, { issueDate: '2026-05-04', recipient: { street: 'Weg 2' } }),
    201,
  );
  bodyOf(await collect(api), 422);
  bodyOf(await api.delete(`/v1/direct-debit-runs/${both[0].id}`));
  bodyOf(await api.get(`/v1/direct-debit-runs/${both[0].id}/xml`), 409);
  expect(bodyOf(await collect(api), 201)).toMatchObject({ count: 1, sumCents: 10_000 });
  bodyOf(await keyed(api, 'direct-debit-runs', { collectOn: inDays(-1) }), 422);
  expect(bodyOf(await collect(await newTenant()), 422).code).toBe('CREDITOR_INCOMPLETE');
});

test("the file is in SEPA's characters, and passes the schema (needs xmllint and ../shared)", async ({ skip }) => {
  const api = await newTenant({ seller: CREDITOR });
  const swiss = {
    ...RECIPIENT,
    name: `Jürg & Söhne <"AG"> ${'x'.repeat(80)}`,
    postcode: '8001',
    city: 'Zürich',
    country: 'CH',
  };
  await bill(api, { directDebit: MANDATE });
  await bill(api, { directDebit: { ...MANDATE, iban: 'CH9300762011623852957' }, recipient: swiss });
  const xml = await xmlOf(api, bodyOf(await collect(api), 201));
  expect(xml).toMatch(
    /<CtrlSum>238\.00<[^]*DE98ZZZ09999999999[^]*<MndtId>M-1<[^]*<Nm>Juerg \+ Soehne AG x+<[^]*<TwnNm>Zuerich</,
  );
  expect(xml.match(/<PstlAdr>/g)).toHaveLength(1);
  if (!existsSync(XSD) || !findProgram('xmllint')) skip();
  expect(spawnSync('xmllint', ['--noout', '--schema', XSD, '-'], { input: xml }).stderr.toString()).toBe(
    '- validates\n',
  );
});

test('the credit of a run pays its invoices, and a return reopens one without the charges', async () => {
  const { api, invoices, run, ids } = await collecting();
  await upload(api, csv(transfer(35_700, 'Zufall', onTheDay), lump(35_700, onTheDay)));
  expect(await verdictsOf(api)).toEqual(['unmatched', 'matched directDebit']);
  expect(await openCentsOf(api, ...invoices)).toEqual([0, 0]);
  bodyOf(await api.delete(`/v1/direct-debit-runs/${run.id}`), 409);

  const returned = transfer(-12_200, 'Sonstige Gruende', { ...later, endToEndId: ids[0], returns: 11_900 });
  for (const file of [camt([returned]), csv(returned)]) await upload(api, file);
  expect(await openCentsOf(api, ...invoices)).toEqual([11_900, 0]);
  expect(await statusesOf(api, run)).toEqual(['returned', 'collected']);
  expect(await mattersOf(api, 'debitReturned')).toMatchObject([{ subject: { number: 'RE-2026-1' } }]);
  bodyOf(await keyed(api, `invoices/${invoices[0].id}/reminders`), 201);
  expect(bodyOf(await collect(api), 201)).toMatchObject({ count: 1, sumCents: 11_900 });
  expect(await mattersOf(api, 'debitReturned')).toEqual([]);
});

test('debits that are credited one by one, and a return that names only the invoice', async () => {
  const { api, invoices, run, ids } = await collecting();
  await pay(api, invoices[0], 11_900, inDays(0), 'directDebit');
  const credits = [
    transfer(11_900, 'Lastschrift', { ...onTheDay, endToEndId: ids[0] }),
    transfer(23_800, 'Rechnung RE-2026-2', onTheDay),
  ];
  await upload(api, camt(credits));
  expect([await openCentsOf(api, ...invoices), await statusesOf(api, run)]).toEqual([
    [0, 0],
    ['collected', 'collected'],
  ]);
  await upload(api, mt940(transfer(-24_100, 'Rechnung RE-2026-2', { ...later, returns: true })));
  expect([await openCentsOf(api, ...invoices), await statusesOf(api, run)]).toEqual([
    [0, 23_800],
    ['collected', 'returned'],
  ]);
  bodyOf(await keyed(api, `bank-transactions/${(await transactionsOf(api))[2].id}/unmatch`), 201);
  expect([await openCentsOf(api, ...invoices), await statusesOf(api, run)]).toEqual([
    [0, 0],
    ['collected', 'collected'],
  ]);
  bodyOf(await collect(api), 422);
});

test.each(['in one sum', 'one by one'])(
  'a return that is imported before its credit leaves the same: %s',
  async (way) => {
    const { api, invoices, ids } = await collecting();
    await upload(api, camt([transfer(-11_900, 'Konto erloschen', { ...later, endToEndId: ids[0], returns: 11_900 })]));
    expect(await openCentsOf(api, ...invoices)).toEqual([11_900, 23_800]);
    const single = ids.map((endToEndId, index) =>
      transfer(11_900 * (index + 1), invoices[index].number, { ...onTheDay, endToEndId }),
    );
    await upload(api, csv(way === 'in one sum' ? lump(35_700, onTheDay) : single));
    expect(await openCentsOf(api, ...invoices)).toEqual([11_900, 0]);
  },
);
