import anyAscii from 'any-ascii';
import type { Book } from '../../books/book.js';
import type { LedgerEvent } from '../../books/ledger-event.js';
import type { Table } from '../../database/writes.js';

const MIN_LENGTH = 4;
const MAX_WORDS = 10;
const MAX_TEXT_WORDS = 30;

const PAYMENT_REFERENCES: Table<{ reference: string; position: number }> = {
  name: 'payment_references',
  columns: { reference: ['text', ({ reference }) => reference], position: ['bigint', ({ position }) => position] },
};

const wordsOf = (text: string): string[] =>
  anyAscii(text)
    .toUpperCase()
    .match(/[A-Z0-9]+/g) ?? [];

/** An invoice that asks for a text of its own on the transfer must be found by that text. */
export function indexPaymentReferences(book: Book, events: LedgerEvent[]): void {
  for (const event of events) {
    if (event.type !== 'invoice.issued' || !event.account.invoice.paymentReference) continue;
    const { paymentReference, position } = event.account.invoice;
    const reference = wordsOf(paymentReference).join('');
    if (reference.length >= MIN_LENGTH) book.insert(PAYMENT_REFERENCES, [{ reference, position }]);
  }
}

/** Every run of words in a text that could be such a reference. */
export function phrasesIn(text: string): string[] {
  const words = wordsOf(text).slice(0, MAX_TEXT_WORDS);
  const phrases = words.flatMap((_, from) =>
    words.slice(from, from + MAX_WORDS).map((_, last, run) => run.slice(0, last + 1).join('')),
  );
  return [...new Set([...phrases, words.join('')])].filter((phrase) => phrase.length >= MIN_LENGTH);
}
