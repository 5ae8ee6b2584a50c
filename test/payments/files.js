import { buffer } from 'node:stream/consumers';
import ZipStream from 'zip-stream';

// Bank statements made from transfers: `{day, cents, text, name, iban, endToEndId, returns, items}`.

export const OWN_IBAN = 'DE02120300000000202051';
export const PAYER = { name: 'Erika Muster', iban: 'DE89370400440532013000' };

export const transfer = (cents, text, more) => ({ day: '2026-05-08', cents, text, ...PAYER, ...more });
/** What a bank books for a whole batch. */
export const lump = (cents, more) => transfer(cents, 'SAMMLER', { name: undefined, iban: undefined, ...more });

const decimal = (cents, mark) => (Math.abs(cents) / 100).toFixed(2).replace('.', mark);
const signed = (cents) => (cents < 0 ? '-' : '') + decimal(cents, ',');
const german = (day) => day.split('-').reverse().join('.');
const quote = (cell = '') => `"${cell.replaceAll('"', '""')}"`;

export function csv(...transfers) {
  const headings =
    'Auftragskonto;Buchungstag;Buchungstext;Verwendungszweck;Kundenreferenz (End-to-End);Beguenstigter/Zahlungspflichtiger;Kontonummer/IBAN;Betrag;Waehrung;Info';
  const rows = transfers.flat().map(({ day, cents, text, name, iban, endToEndId, returns, currency = 'EUR' }) => {
    const type = returns ? 'LS RUECKBELASTUNG' : 'UEBERWEISUNG';
    const cells = [
      OWN_IBAN,
      german(day),
      type,
      text,
      endToEndId,
      name,
      iban,
      signed(cents),
      currency,
      'Umsatz gebucht',
    ];
    return cells.map(quote).join(';');
  });
  return Buffer.from([headings, ...rows].join('\r\n'), 'latin1');
}

const tag = (name, content) => (content ? `<${name}>${content}</${name}>` : '');
const escaped = (text) => text?.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const amount = (cents) => `<Amt Ccy="EUR">${decimal(cents, '.')}</Amt>`;

function detailsOf({ cents, text, name, iban, endToEndId = 'NOTPROVIDED', returns }) {
  const role = cents > 0 || returns ? 'Dbtr' : 'Cdtr';
  const party = tag(role, tag('Pty', tag('Nm', escaped(name)))) + tag(`${role}Acct`, tag('Id', tag('IBAN', iban)));
  return tag(
    'TxDtls',
    tag('Refs', tag('EndToEndId', endToEndId)) +
      amount(cents) +
      tag('AmtDtls', returns && tag('InstdAmt', amount(returns))) +
      tag('RltdPties', party) +
      tag('RmtInf', tag('Ustrd', escaped(text))) +
      tag('RtrInf', returns && '<Rsn><Cd>MS03</Cd></Rsn>'),
  );
}

export function camt(transfers, kind = '053') {
  const [message, statement] = kind === '053' ? ['BkToCstmrStmt', 'Stmt'] : ['BkToCstmrDbtCdtNtfctn', 'Ntfctn'];
  const entries = transfers.map((one) => {
    const { day, cents, status = 'BOOK', items = [one] } = one;
    const head =
      tag('CdtDbtInd', cents > 0 ? 'CRDT' : 'DBIT') + tag('Sts', tag('Cd', status)) + tag('BookgDt', tag('Dt', day));
    return tag('Ntry', amount(cents) + head + tag('NtryDtls', items.map(detailsOf).join('')));
  });
  const body = tag(message, tag(statement, tag('Acct', tag('Id', tag('IBAN', OWN_IBAN))) + entries.join('\n')));
  return Buffer.from(
    `<?xml version="1.0" encoding="UTF-8"?>\n<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.${kind}.001.08">${body}</Document>`,
  );
}

export function mt940(...transfers) {
  const entries = transfers.flat().flatMap(({ day, cents, text, name = '', iban = '', returns }) => {
    const date = day.slice(2).replaceAll('-', '');
    const parts = `SVWZ+${text}`.match(/.{1,27}/g).map((part, index) => `?${20 + index}${part}`);
    const details = `:86:${returns ? 109 : 166}?00GUTSCHRIFT${parts.join('')}?31${iban}?32${name}`;
    return [
      `:61:${date}${date.slice(2)}${cents > 0 ? 'C' : 'D'}R${decimal(cents, ',')}NTRFNONREF`,
      ...details.match(/.{1,65}/g),
    ];
  });
  const total = transfers.flat().reduce((sum, { cents }) => sum + cents, 0);
  const closing = `:62F:${total < 0 ? 'D' : 'C'}260531EUR${decimal(total, ',')}`;
  const lines = [':20:STARTUMS', ':25:12030000/202051', ':28C:0', ':60F:C260501EUR0,00', ...entries, closing, '-'];
  return Buffer.from(lines.join('\r\n'), 'latin1');
}

/** `files` are buffers or streams, by name. */
export async function zip(files) {
  const archive = new ZipStream({ zlib: { level: 9 } });
  const bytes = buffer(archive);
  for (const [name, content] of Object.entries(files)) {
    await new Promise((resolve, reject) =>
      archive.entry(content, { name }, (error) => (error ? reject(error) : resolve())),
    );
  }
  archive.finish();
  return bytes;
}
