import type { Schemas } from 'einmal/client';
import type { Words } from '../core/language.js';

export type Transaction = Schemas['BankTransaction'];

/** Why a transaction was matched, suggested or left. */
export const REASONS: Record<NonNullable<Transaction['reason']>, Words> = {
  number: ['Nummer und Betrag passen', 'Number and amount fit'],
  cashDiscount: ['Mit Skonto gezahlt', 'Paid less the cash discount'],
  recorded: ['War schon von Hand erfasst', 'Was already recorded by hand'],
  refund: ['Erstattung', 'A refund'],
  directDebit: ['Lastschrift', 'A direct debit'],
  returnedDebit: ['Rücklastschrift', 'A returned debit'],
  payout: ['Auszahlung eines Zahlungsdienstes', "A payment provider's payout"],
  byHand: ['Von Hand', 'By hand'],
  partPayment: ['Weniger als offen', 'Less than is open'],
  overpayment: ['Mehr als offen', 'More than is open'],
  lateCashDiscount: ['Skonto nach der Frist abgezogen', 'Cash discount taken too late'],
  alreadyPaid: ['Die Rechnung ist schon bezahlt', 'The invoice is already paid'],
  ambiguous: ['Mehrere Rechnungen passen', 'Several invoices fit'],
  uncertainNumber: ['Die Nummer ist nicht eindeutig', 'The number is uncertain'],
  swappedDigits: ['Vielleicht ein Zahlendreher', 'Digits may be swapped'],
  nameAndAmount: ['Name und Betrag passen', 'Name and amount fit'],
  otherCurrency: ['Andere Währung', 'Another currency'],
  possibleRepeat: ['Vielleicht schon mit einer anderen Datei eingelesen', 'May have come in another file'],
  undone: ['Zuordnung aufgehoben', 'The match was undone'],
  itemised: ['Sammelbuchung, einzeln eingelesen', 'A batch whose items came singly'],
};
