import { amountIn, dayInCell, decimalMarkIn, slashOrderIn, type Style } from './csv-cells.js';
import { findHeader, type Header } from './csv-header.js';
import { eachRow, mended, type Row } from './csv-rows.js';
import { speaksOfReturn, unpacked } from './sepa-text.js';
import { at, checkCount, Unreadable, type StatementFile, type Transaction } from './transaction.js';
import { accountOf, currencyOf, idOf, tidy } from './values.js';

export function readCsv(given: string): StatementFile {
  const text = mended(given);
  const header = findHeader(text);
  const style = styleOf(text, header);
  const transactions: Transaction[] = [];
  eachRow(text, header, (row) => {
    const transaction = at(`Row ${row.line}`, () => transactionOf(row, header, style));
    if (transaction.amountCents !== 0) checkCount(transactions.push(transaction));
  });
  // With other columns, a bank's file tells of the same transaction in other words.
  return { format: `${header.layout.bank} CSV/${header.places.size}`, transactions, warnings: [] };
}

/** Reads on only until the cells have shown how amounts and dates are written. */
function styleOf(text: string, header: Header): Style {
  const style: Partial<Style> = {};
  eachRow(text, header, ({ amount, debit, day = '' }) => {
    style.mark ??= decimalMarkIn(amount || debit || '');
    style.slashOrder ??= slashOrderIn(day);
    return style.mark && (style.slashOrder || !day.includes('/')) ? 'stop' : undefined;
  });
  return { ...style, mark: style.mark ?? header.layout.decimalMark ?? ',' };
}

function transactionOf(row: Row, header: Header, { mark, slashOrder }: Style): Transaction {
  const currency = row.currency ? currencyOf(row.currency) : 'EUR';
  const cents = (cell: string | undefined) => (cell ? amountIn(cell, currency, mark) : 0);
  const bookedOn = dayInCell(row.day ?? '', slashOrder);
  if (!row.amount && !row.debit) throw new Unreadable('It has no amount.');
  const amountCents = cents(row.amount) - Math.abs(cents(row.debit));
  const { text, original, ...ids } = unpacked(tidy([row.text, row.subject, row.note].join(' ')));
  const isReturn = speaksOfReturn(`${row.type} ${text}`);
  return {
    account: accountOf(row.account) ?? header.account,
    bookedOn,
    amountCents,
    entryCents: amountCents,
    feeCents: 0 - cents(row.fee),
    currency,
    partyName: tidy(amountCents < 0 && header.places.has('payee') ? row.payee : row.party),
    partyIban: accountOf(row.iban),
    text,
    details: {
      uniqueId: idOf(row.uniqueId),
      endToEndId: idOf(row.endToEndId) ?? ids.endToEndId,
      mandateId: idOf(row.mandateId) ?? ids.mandateId,
      batchId: idOf(row.batchId),
      isReturn,
      originalCents: isReturn && (Math.abs(cents(row.original || original)) || undefined),
    },
  };
}
