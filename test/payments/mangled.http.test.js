import { expect, test } from 'vitest';
import { bodyOf, line, RECIPIENT } from '../support/api.js';
import { issueMany } from '../support/buffers.js';
import { newTenant, shared } from '../support/shared-service.js';
import { csv, transfer } from './files.js';
import { seeded, transactionsOf, upload } from './shop.js';

const FIRST = ['Anna', 'Jürgen', 'Käthe', 'Özlem', 'Max', 'Ida', 'Hans-Peter', 'Lena', 'Tom', 'Sofia', 'Paul'];
const LAST = [
  'Müller',
  'Weiß',
  'Schmidt',
  'Yilmaz',
  'Nowak',
  'Becker',
  'Groß',
  'Lange',
  'Roth',
  'Böhm',
  'Fuchs',
  'Kaya',
  'Otto',
];
const TOWNS = ['Altdorf', 'Berg', 'Celle', 'Dorn', 'Eck', 'Feld', 'Grün'];
const ascii = (name) =>
  name.replaceAll('ü', 'ue').replaceAll('ö', 'oe').replaceAll('ä', 'ae').replaceAll('Ö', 'Oe').replaceAll('ß', 'ss');

/** Transfers that name their invoices as people and banks do, and decoys that pay none or not all of one. */
function generate(invoices, count, random) {
  const below = (limit) => Math.floor(random() * limit);
  const pick = (list) => list[below(list.length)];
  const withBlank = (text, at = 1 + below(text.length - 1)) => `${text.slice(0, at)} ${text.slice(at)}`;
  const date = () => `${pick(['02', '10', '21', '3'])}.05.2026`;
  const spellings = [
    (number) => number,
    (number) => `Rechnung ${number} vom ${date()}`,
    (number) => `${number} ${date()}`,
    (number) => `Kd-Nr. ${1000 + below(9000)} R G-Nr. ${number}`,
    (number) => `${number} ${10_000 + below(90_000)}`,
    (number) => `Rechnung${number}Danke`,
    (number) => number.replaceAll('-', pick(['', ' ', '/', '.', '_'])).toLowerCase(),
    (number) => withBlank(number),
    (number) => `${pick(['', 'Rechnung ', 'Rg. ', 'Re-Nr.: '])}${number.replace(/^\D+/, '')}`,
    (number) => `Rechnung Nr. ${number.replace(/.*-0*/, '')}`,
    (number) => number.replace(/-0+/, '-'),
  ];
  const payerOf = ({ name }, [first, ...last] = name.split(' ')) =>
    pick([
      name,
      name,
      ascii(name).toUpperCase(),
      `${last.join(' ')}, ${first}`,
      `${first[0]}. ${last.join(' ')}`,
      below(3) ? name : 'Zahlstelle Nord',
    ]);
  const unpaid = invoices.toSorted(() => random() - 0.5);
  const transfers = [];
  const add = (cents, text, name, pays, isNamed = false) =>
    transfers.push({
      ...transfer(cents, text, { name, iban: `DE${String(transfers.length).padStart(20, '0')}` }),
      pays,
      isNamed,
    });

  while (transfers.length < count) {
    const [one, other] = [unpaid.pop(), pick(invoices)];
    const kind = below(100);
    if (kind < 72) add(one.cents, pick(spellings)(one.number), payerOf(one), [one.number], true);
    else if (kind < 80) {
      const all = [one, unpaid.pop(), ...(below(2) ? [unpaid.pop()] : [])];
      const numbers = all.map(({ number }) => number);
      add(
        all.reduce((sum, { cents }) => sum + cents, 0),
        numbers.join(pick([', ', ' ', '', ' und '])),
        payerOf(one),
        numbers,
        true,
      );
    } else if (kind < 84) add(one.cents, one.number.replace(/(\d)(\d)$/, '$2$1'), one.name, [one.number]);
    else if (kind < 87) add(one.cents - 100, one.number, one.name, [one.number]);
    else if (kind < 90) add(one.cents, 'Danke', one.name, [one.number]);
    else {
      const counter = other.number.replace(/.*-/, '');
      const texts = [
        'Beitrag 2026',
        `Kundennummer ${counter}`,
        `Bestellung 2026-${counter}`,
        `AB-2026-${counter}`,
        `Miete 2026-05`,
        `Spende ${date()}`,
      ];
      add(below(5) ? other.cents : -other.cents, pick(texts), 'Fremde Firma GmbH', []);
    }
  }
  return transfers;
}

// The embedded database gets a tenth, as it runs the same SQL more slowly.
const count = shared.databaseUrl ? 5000 : 500;

test(`of ${count} mangled transfers among decoys, none is booked wrongly, and 95% of those that name their invoice are`, async () => {
  const api = await newTenant();
  const random = seeded(2026);
  bodyOf(await api.put('/v1/series/shop', { pattern: 'S-{YY}-{N:6}' }));
  await issueMany(api, count * 1.2, (index) => {
    const name = `${FIRST[index % 11]} ${LAST[index % 13]}-${TOWNS[index % 7]}`;
    // Half have one of three prices, so that an amount alone proves little.
    const unitPriceCents = random() < 0.5 ? 1000 * Math.ceil(3 * random()) : Math.ceil(500 + 90_000 * random());
    return {
      recipient: { ...RECIPIENT, name },
      lines: [line({ unitPriceCents })],
      series: index % 5 ? 'invoice' : 'shop',
      distinctSale: true,
    };
  });
  const invoices = (await api.all('/v1/invoices')).map(({ number, recipient, totals }) => ({
    number,
    name: recipient.name,
    cents: totals.grossCents,
  }));
  const transfers = generate(invoices, count, random);
  await upload(api, csv(transfers));

  const results = (await transactionsOf(api)).map(({ partyIban, allocations, reason }) => ({
    ...transfers[Number(partyIban.slice(2))],
    reason,
    booked: allocations.map(({ number }) => number),
  }));
  expect(
    results.filter(({ booked, pays }) => booked.length > 0 && booked.toSorted().join() !== pays.toSorted().join()),
  ).toEqual([]);
  const named = results.filter(({ isNamed }) => isNamed);
  const missed = named.filter(({ booked }) => booked.length === 0);
  expect(missed.length / named.length).toBeLessThan(0.05);
}, 180_000);
