import { sumOf } from '../../../domain/money.js';
import { speaksOfReturn, unpacked } from './sepa-text.js';
import { at, checkCount, Unreadable, type StatementFile, type Transaction } from './transaction.js';
import { accountOf, balanceWarnings, centsOf, currencyOf, dayOf, idOf, noDay, quoted, tidy } from './values.js';
import { readRecords, type XmlRecord } from './xml-records.js';

const FORMATS = { Rpt: 'camt.052', Stmt: 'camt.053', Ntfctn: 'camt.054' };

type Party = Pick<Transaction, 'partyName' | 'partyIban'>;

/** A `TxDtls`, before its entry says which way the money went. */
interface Item extends Pick<Transaction, 'text' | 'details'> {
  cents?: number;
  currency?: string;
  sign?: number;
  debtor: Party;
  creditor: Party;
}

/** Reads camt.052, 053 and 054 in any version. */
export function readCamt(chunks: Iterable<string>): StatementFile {
  const file: StatementFile = { format: '', transactions: [], warnings: [] };
  const balances = new Map<string, { cents: number; currency: string }>();
  let items: Item[] = [];
  let entries = 0;
  let finished = 0;

  const handlers = new Map<string, (record: XmlRecord) => void>();
  handlers.set('TxDtls', (record) => checkCount(items.push(at(`Entry ${entries + 1}`, () => itemOf(record)))));
  handlers.set('Ntry', (record) => {
    for (const transaction of at(`Entry ${++entries}`, () => transactionsOf(record, items))) {
      checkCount(file.transactions.push(transaction));
    }
    items = [];
  });
  handlers.set('Bal', (record) => {
    const type = record.get('Tp/CdOrPrtry/Cd')?.replace('PRCD', 'OPBD');
    if (type === 'OPBD' || type === 'CLBD')
      balances.set(
        type,
        at('A balance', () => amountOf(record)),
      );
  });
  for (const [element, format] of Object.entries(FORMATS)) {
    handlers.set(element, (record) => {
      const account = accountOf(record.get('Acct/Id/IBAN') ?? record.get('Acct/Id/Othr/Id'));
      const own = file.transactions.slice(finished);
      for (const transaction of own) transaction.account = account;
      const [opening, closing] = [balances.get('OPBD')?.cents, balances.get('CLBD')];
      const moved = sumOf(own, ({ amountCents }) => amountCents);
      if (closing)
        file.warnings.push(...balanceWarnings({ ...closing, closing: closing.cents, account, opening, moved }));
      [file.format, finished] = [format, file.transactions.length];
      balances.clear();
    });
  }
  readRecords(chunks, handlers);
  if (!file.format) throw new Unreadable('It is XML, but no camt.052, camt.053 or camt.054.');
  return file;
}

function signOf(record: XmlRecord): number {
  const side = record.get('CdtDbtInd');
  if (side !== 'CRDT' && side !== 'DBIT') throw new Unreadable(`${quoted(side)} is neither CRDT nor DBIT.`);
  return side === 'CRDT' ? 1 : -1;
}

function amountOf(record: XmlRecord) {
  const currency = currencyOf(record.get('Amt@Ccy'));
  return { cents: signOf(record) * centsOf(record.get('Amt'), currency), currency };
}

function partyOf(record: XmlRecord, role: string): Party {
  const path = `RltdPties/${role}`;
  return {
    partyName: tidy(record.get(`${path}/Pty/Nm`) ?? record.get(`${path}/Nm`)),
    partyIban: accountOf(record.get(`${path}Acct/Id/IBAN`)),
  };
}

function itemOf(record: XmlRecord): Item {
  const centsAt = (path: string) =>
    record.has(path) ? centsOf(record.get(path), currencyOf(record.get(`${path}@Ccy`))) : undefined;
  const amount = record.has('Amt') ? 'Amt' : 'AmtDtls/TxAmt/Amt';
  const words = [record.get('RmtInf/Ustrd'), record.get('RmtInf/Strd/CdtrRefInf/Ref')].filter(Boolean).join(' ');
  const isReturn = record.keys().some((path) => path.startsWith('RtrInf')) || undefined;
  return {
    cents: centsAt(amount),
    currency: record.get(`${amount}@Ccy`),
    sign: record.has('CdtDbtInd') ? signOf(record) : undefined,
    debtor: partyOf(record, 'Dbtr'),
    creditor: partyOf(record, 'Cdtr'),
    text: unpacked(words || record.get('AddtlTxInf')).text,
    details: {
      endToEndId: idOf(record.get('Refs/EndToEndId')),
      batchId: idOf(record.get('Refs/PmtInfId')),
      mandateId: idOf(record.get('Refs/MndtId')),
      isReturn,
      originalCents: isReturn && centsAt('AmtDtls/InstdAmt/Amt'),
    },
  };
}

function transactionsOf(entry: XmlRecord, items: Item[]): Transaction[] {
  const status = entry.get('Sts/Cd') ?? entry.get('Sts/Prtry') ?? entry.get('Sts');
  if (!status) throw new Unreadable('It does not say whether it is booked.');
  if (status !== 'BOOK') return [];
  const { cents: entryCents, currency } = amountOf(entry);
  const written = entry.get('BookgDt/Dt') ?? entry.get('BookgDt/DtTm') ?? entry.get('ValDt/Dt');
  const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)/.exec(written ?? '') ?? [];
  const bookedOn = dayOf(Number(year), Number(month), Number(day)) ?? noDay(written);
  const remark = tidy(entry.get('AddtlNtryInf')) ?? '';
  const batchId = idOf(entry.get('NtryDtls/Btch/PmtInfId'));

  const shareOf = ({ sign = Math.sign(entryCents), cents = NaN }: Item) => sign * cents;
  const isItemised = sumOf(items, shareOf) === entryCents && items.every((item) => item.currency === currency);
  const shown = isItemised || items.length === 1 ? items : [undefined];
  return shown.flatMap((item) => {
    const amountCents = item && isItemised ? shareOf(item) : entryCents;
    if (amountCents === 0) return [];
    const isReturn = item?.details.isReturn ?? speaksOfReturn(remark);
    // A return keeps the roles of the payment that it undoes.
    const party = amountCents > 0 !== Boolean(isReturn) ? item?.debtor : item?.creditor;
    const details = { ...item?.details, batchId: item?.details.batchId ?? batchId, isReturn };
    return { bookedOn, amountCents, entryCents, feeCents: 0, currency, ...party, text: item?.text || remark, details };
  });
}
