import { existsSync, readFileSync } from 'node:fs';
import { inflateRawSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readFiles } from '../../dist/src/payments/bank/statements/read-files.js';
import readUpload from '../../dist/src/payments/bank/statements/read-upload.js';
import { camt, csv, lump, mt940, OWN_IBAN, PAYER, transfer, zip } from './files.js';
import { seeded } from './shop.js';

const SAMPLES = new URL('../../../shared/bank-samples/', import.meta.url);
const TRANSFERS = [
  transfer(123_456, 'Rechnung RE-2026-1 für März; danke, "gern" wieder & bald'),
  transfer(-6230, 'Porto', { day: '2026-05-13', name: 'Jürgen Weiß' }),
];

const read = async (file) => (await readFiles(Buffer.from(file))).flatMap(({ transactions }) => transactions);
const gist = async (file) => (await read(file)).map((one) => [one.bookedOn, one.amountCents, one.partyName, one.text]);
const causeOf = async (file) => (await readUpload({ bytes: Buffer.from(file) })).cause;
const WANTED = TRANSFERS.map(({ day, cents, name, text }) => [day, cents, name, text]);

test.each([
  ['CSV', csv(TRANSFERS)],
  ['camt.053', camt(TRANSFERS)],
  ['camt.054', camt(TRANSFERS, '054')],
  ['MT940', mt940(TRANSFERS)],
])('%s gives the transfers that it was made of, also from a ZIP', async (_, file) => {
  expect(await gist(file)).toEqual(WANTED);
  expect((await read(file))[0].partyIban).toBe(PAYER.iban);
  expect(
    await gist(await zip({ 'a/b.txt': file, '__MACOSX/._b': Buffer.from('x'), 'b.pdf': Buffer.from('%PDF') })),
  ).toEqual(WANTED);
});

describe('a CSV that was saved again', () => {
  const text = csv(TRANSFERS).toString('latin1');
  test.each([
    ['as UTF-8', text],
    ['with a byte order mark', `\ufeff${text}`],
    [
      'as UTF-16 with tabs',
      Buffer.from(
        `\ufeff${text.replaceAll('";"', '"\t"').replace(/^.*/, (row) => row.replaceAll(';', '\t'))}`,
        'utf16le',
      ),
    ],
    [
      'by a spreadsheet that split it at commas',
      text
        .replace('Auftragskonto;Buchungstag', '"Auftragskonto";"Buchungstag"')
        .replace(/^"(Auftragskonto)"/, '$1')
        .replace(/[^,\r\n]+/g, (cell) => `"${cell.replaceAll('"', '""')}"`),
    ],
    ['with decomposed umlauts', text.normalize('NFD')],
    ['with other line ends', text.replace('\r\n', '\r').replace('\r\n', '\n\n  \n')],
    ['with titles, and a total', `sep=;\nUmsätze\n\n${text}\n;Summe;;;;;;1172,26;;\n;;;;`],
    ['with other headings', text.replace('Beguenstigter/Z', ' BEGÜNSTIGTER / z')],
    ['with thousands, and a currency', text.replace('1234,56', '1.234,56 €').replace('-62,30', '−62,3')],
    [
      'by an English spreadsheet',
      text
        .replace('1234,56', '1,234.56')
        .replace('-62,30', '(62.3)')
        .replace(/(\d\d)\.05\./g, '5/$1/'),
    ],
    ['with short and ISO dates', text.replace('08.05.2026', '8.5.26').replace('13.05.2026', '2026-05-13 00:00:00')],
  ])('%s', async (_, file) => expect(await gist(file)).toEqual(WANTED));

  test.each([
    [text.replace('1234,56', '1,234'), 'Row 2: "1,234" is ambiguous'],
    [text.replace('1234,56', '1,2E+05'), 'Row 2: "1,2E+05" is no amount'],
    [text.replace('"1234,56"', ''), 'Row 2: It has no amount'],
    [text.replace(/\d\d\.05\./g, '08/05/'), 'Row 2: "08/05/2026" is ambiguous'],
    [text.replace('13.05.', '31.04.'), 'Row 3: "31.04.2026" is no date'],
    [text.replace('"Porto"', 'Porto;Verpackung'), 'Row 3: It has 11 columns'],
    [text.slice(0, -32), 'Row 3'],
    [text.replace(';Betrag', ';Summe'), 'no column "Betrag", which the CSV of Sparkasse has'],
  ])('is refused where it is unclear: %#', async (file, cause) => expect(await causeOf(file)).toContain(cause));
});

// prettier-ignore
test.each([
  ['Volksbank', 'IBAN Auftragskonto;Buchungstag;Name Zahlungsbeteiligter;Verwendungszweck;Betrag\nDE1;08.05.2026;Erika;RE-1 EREF: 7 IBAN: DE2;1.000'],
  ['DKB', '"Girokonto";"DE12345678901234567890"\n\nBuchungsdatum;Status;Zahlungspflichtige*r;Zahlungsempfänger*in;Verwendungszweck;Betrag (€)\n;Vorgemerkt;X;Ich;Y;5\n08.05.26;Gebucht;Erika;Ich;RE-1;1.000\n08.05.26;Gebucht;DKB;DKB;Hinweis;0'],
  ['ING', 'Buchung;Auftraggeber/Empfänger;Verwendungszweck;Saldo;Währung;Betrag;Währung\n08.05.2026;Erika;RE-1;5,00;EUR;1.000,00;EUR'],
  ['Commerzbank', 'Buchungstag;Umsatzart;Buchungstext;Betrag;Währung;Sender\n08.05.2026;Gutschrift;RE-1 End-to-End-Ref.: 7;1000;EUR;Erika'],
  ['Deutsche Bank', 'Buchungstag;Begünstigter / Auftraggeber;Verwendungszweck;Soll;Haben\n8.5.2026;Erika;RE-1;;1.000,00\nKontostand;8.5.2026;;;1.234,00'],
  ['N26', 'Booking Date,Partner Name,Payment Reference,Amount (EUR)\n2026-05-08,Erika,RE-1,1000'],
  ['Qonto', 'Abrechnungsdatum (UTC);Gesamtbetrag (inkl. MwSt.);Name der Gegenpartei;Referenz\n08-05-2026 10:11:12;1000,00;Erika;RE-1'],
  ['PayPal', 'Datum,Name,Typ,Status,Brutto,Gebühr,Rechnungsnummer\n08.05.2026,Erika,Zahlung,Abgeschlossen,"1.000,00","-25,25",RE-1\n08.05.2026,,Rückbuchung allgemeiner Einbehaltung,Abgeschlossen,5,0,\n08.05.2026,X,Zahlung,Ausstehend,5,0,'],
])('the CSV of %s', async (_, file) => expect(await gist(file)).toEqual([['2026-05-08', 100_000, 'Erika', 'RE-1']]));

test('camt: only what is booked, and a batch as its items only if they add up', async () => {
  const items = [transfer(100, 'A'), transfer(200, 'B')];
  const entries = [transfer(5, 'pending', { status: 'PDNG' }), lump(300, { items }), lump(301, { items })];
  expect((await read(camt(entries))).map((one) => [one.amountCents, one.entryCents])).toEqual([
    [100, 300],
    [200, 300],
    [301, 301],
  ]);
  const prefixed = camt(TRANSFERS)
    .toString()
    .replace(/<(\/?)(?=[A-Z])/g, '<$1ns2:');
  expect(await gist(prefixed)).toEqual(WANTED);
});

test('MT940: reversals, the turn of the year, and balances that do not add up', async () => {
  const entries = [':61:2612310102RCR5,NRTI', ':61:2701021231RDR7,5NRTI', ':61:2702300228DR1,00NMSC'];
  const file = [':20:X', `:25:${OWN_IBAN}`, ':60F:C261230EUR0,', ...entries, ':62F:C270228EUR9,'].join('\n');
  expect((await gist(file)).map(([day, cents]) => [day, cents])).toEqual([
    ['2027-01-02', -500],
    ['2026-12-31', 750],
    ['2027-02-28', -100],
  ]);
  expect((await readUpload({ bytes: Buffer.from(file) })).warnings).toEqual([
    {
      code: 'BALANCE_MISMATCH',
      detail: expect.stringContaining('closes at 9.00 EUR, but its entries lead to 1.50 EUR'),
    },
  ]);
});

test('what is no statement is named', async () => {
  const whole = await zip({ 'a.xml': camt(TRANSFERS) });
  for (const [file, cause] of [
    ['', 'empty'],
    ['%PDF-1.7', 'a PDF'],
    ['<html><body>Sitzung abgelaufen</body></html>', 'no camt.052'],
    ['Name,Alter\nErika,42', 'no known CSV'],
    ['--x\r\nContent-Disposition: form-data', 'sent as a form'],
    [await zip({ '[Content_Types].xml': Buffer.from('<Types/>') }), 'workbook'],
    [await zip({ 'a.xml': camt(TRANSFERS), 'b.zip': whole }), '"b.zip": It is a ZIP inside a ZIP'],
    [whole.subarray(0, -30), 'damaged'],
  ]) {
    expect(await causeOf(file)).toContain(cause);
  }
});

test('camt and MT940 that are cut off anywhere import nothing or all', async () => {
  for (const file of [camt(TRANSFERS), mt940(TRANSFERS)]) {
    for (let length = 0; length < file.length; length++) {
      const { cause, transactions } = await readUpload({ bytes: file.subarray(0, length) });
      expect(cause ? 2 : transactions, file.toString('latin1', 0, length)).toBe(2);
    }
  }
});

test('no damaged file ends in anything but transactions or a cause', async () => {
  const random = seeded(15);
  const below = (limit) => Math.floor(random() * limit);
  const scraps = [
    '"',
    ';',
    '\n',
    '\0',
    '<',
    '</Ntry>',
    '<Ntry>',
    '<Stmt/>',
    '&#x1f;',
    '&#xd800;',
    ':61:',
    ':86:',
    '?20',
    '-',
    ',',
    '9'.repeat(30),
    '\xff',
  ];
  const files = [csv(TRANSFERS), camt(TRANSFERS), mt940(TRANSFERS), await zip({ 'a.csv': csv(TRANSFERS) })];
  let readable = 0;
  for (let round = 0; round < 4000; round++) {
    let text = files[round % files.length].toString('latin1');
    for (let edits = 1 + below(3); edits > 0; edits--) {
      const [at, from] = [below(text.length), below(text.length)];
      const scrap = ['', scraps[below(scraps.length)], text.slice(from, from + below(80))][below(3)];
      text = text.slice(0, at) + scrap + text.slice(at + below(8));
    }
    const { cause, parts } = await readUpload({ bytes: Buffer.from(text, 'latin1') });
    for (const row of cause ? [] : parts.flatMap((part) => JSON.parse(inflateRawSync(part)).flat())) {
      readable++;
      expect(Number.isSafeInteger(row.amountCents) && row.amountCents !== 0, text).toBe(true);
      Temporal.PlainDate.from(row.bookedOn);
      // PostgreSQL takes neither control characters nor half characters in JSON.
      expect(JSON.stringify(row), text).not.toMatch(/(?<!\\)\\u/);
    }
  }
  expect(readable).toBeGreaterThan(500);
});

test.skipIf(!existsSync(SAMPLES))(
  'public statements give their published counts and sums (needs ../shared)',
  async () => {
    const rows = [
      ...readFileSync(new URL('SOURCES.md', SAMPLES), 'utf8').matchAll(/^\| `(.+?)`[^|]*\| (\d+) \| (-?\d+)/gm),
    ];
    expect(rows.length).toBeGreaterThan(20);
    for (const [, name, count, sum] of rows) {
      const upload = await readUpload({ bytes: readFileSync(new URL(name, SAMPLES)) });
      expect(upload, name).toMatchObject({ transactions: Number(count), sumCents: Number(sum) });
    }
  },
);
