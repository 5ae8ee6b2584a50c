import { t, type Words } from '../core/language.js';

/** What a retry can be given to settle a sale. */
export type Remedy = 'recipient' | 'vat' | 'supplies' | 'exchangeRate' | 'invoice' | 'distinct';

const BY_HAND: Words = [
  'Schreiben Sie die Rechnung selbst, und nehmen Sie den Verkauf von der Liste.',
  'Write the invoice yourself, and take the sale off the list.',
];
const CORRECT: Words = [
  'Korrigieren Sie die Rechnung selbst, und nehmen Sie den Verkauf von der Liste.',
  'Correct the invoice yourself, and take the sale off the list.',
];
const WHICH: Words = [
  'Nennen Sie seine Rechnung, oder bestätigen Sie, dass es ein eigener Verkauf ist.',
  'Name its invoice, or confirm that it is a sale of its own.',
];
const MEND: Words = [
  'Beheben Sie die Ursache, und lassen Sie erneut prüfen.',
  'Mend the cause, and have it looked at again.',
];

export const REASONS: Record<string, [title: Words, advice?: Words, ...Remedy[]]> = {
  NOT_PAID: [['Noch nicht bezahlt', 'Not paid yet']],
  NOT_FULFILLED: [['Noch nicht versandt', 'Not fulfilled yet']],
  GRACE_PERIOD: [['Wartet auf weitere Angaben', 'Waiting for more details']],
  SOURCE_INCOMPLETE: [['Daten noch unvollständig', 'Data still incomplete']],
  AWAITING_SHOP: [['Wartet auf den Beleg des Shops', "Waiting for the shop's document"]],
  ZERO_TOTAL: [['Die Summe ist 0', 'The total is 0']],
  NEVER_PAID: [['Nie bezahlt', 'Never paid']],
  BEFORE_START: [['Vor dem Startdatum', 'Before the start date']],
  MANAGED_PAYMENTS: [['Stripe stellt die Rechnung selbst', 'Stripe invoices it itself']],
  TEST_ORDER: [['Testbestellung', 'A test order']],
  CANCELLED: [['Storniert', 'Cancelled']],
  DISMISSED: [['Von der Liste genommen', 'Taken off the list']],
  ADDRESS_MISSING: [
    ['Name oder Anschrift fehlt', 'Name or address missing'],
    ['Ergänzen Sie, was fehlt.', 'Add what is missing.'],
    'recipient',
  ],
  VAT_UNKNOWN: [
    ['Steuersatz unbekannt', 'VAT rate unknown'],
    ['Welche Steuer ist im Preis enthalten?', 'Which VAT does the price include?'],
    'vat',
  ],
  SUPPLY_UNKNOWN: [
    ['Art der Leistung unbekannt', 'Kind of supply unknown'],
    ['Die Steuer hängt davon ab, was verkauft wurde.', 'The VAT depends on what was sold.'],
    'supplies',
  ],
  EXCHANGE_RATE_MISSING: [
    ['Wechselkurs fehlt', 'Exchange rate missing'],
    ['Nennen Sie den Kurs des Verkaufstags.', 'Give the rate of the day of sale.'],
    'exchangeRate',
  ],
  POSSIBLE_DUPLICATE: [['Vielleicht schon berechnet', 'Perhaps invoiced already'], WHICH, 'invoice', 'distinct'],
  KEY_CONFLICT: [
    ['Gehört zur Rechnung eines anderen Verkaufs', "Leads to another sale's invoice"],
    WHICH,
    'invoice',
    'distinct',
  ],
  POSSIBLE_DUPLICATE_CREDIT: [
    ['Vielleicht schon gutgeschrieben', 'Perhaps credited already'],
    [
      'Deckt eine vorhandene Korrektur die Erstattung, nehmen Sie den Verkauf von der Liste.',
      'If an existing credit note covers the refund, take the sale off the list.',
    ],
    'distinct',
  ],
  POSSIBLY_LOST: [
    ['Vielleicht vor der Wiederherstellung berechnet', 'Perhaps invoiced before the restore'],
    [
      'Hat der Kunde schon einen Beleg, nehmen Sie den Verkauf von der Liste.',
      'If the customer has a document already, take the sale off the list.',
    ],
    'distinct',
  ],
  INVOICE_MISSING: [
    ['Rechnung fehlt', 'Invoice missing'],
    [
      'Der Shop hat keine Rechnung gemeldet. Schreiben Sie eine, und nennen Sie sie hier.',
      'The shop has posted no invoice. Write one, and name it here.',
    ],
    'invoice',
  ],
  FOREIGN_TAX: [['Ausländische Steuer berechnet', 'Foreign tax charged'], BY_HAND],
  TOTAL_MISMATCH: [['Positionen ergeben nicht die Summe', 'Lines do not add up'], BY_HAND],
  SHARED_PAYMENT: [['Eine Zahlung für mehrere Rechnungen', 'One payment for several invoices'], BY_HAND],
  NEGATIVE_TOTAL: [['Summe unter null', 'Total below zero'], CORRECT],
  INVOICE_REFUSED: [['Die Rechnung verstieße gegen eine Regel', 'The invoice would break a rule'], MEND, 'recipient'],
  OBJECTS_MISSING: [['Daten unvollständig', 'Incomplete data'], MEND],
  AMOUNT_DIFFERS: [
    ['Rechnungsbetrag weicht ab', 'Invoice amount differs'],
    [
      'Ersetzen Sie die Rechnung und lassen Sie erneut prüfen, oder nehmen Sie die Abweichung hin.',
      'Replace the invoice and have it looked at again, or accept the difference.',
    ],
  ],
  CREDIT_NOTE_MISSING: [['Rechnungskorrektur fehlt', 'Credit note missing'], CORRECT],
  CREDIT_REFUSED: [['Erstattung nicht gutzuschreiben', 'Refund cannot be credited'], CORRECT],
  EDIT_REFUSED: [['Geänderte Bestellung nicht zu berechnen', 'Edited order cannot be invoiced'], CORRECT],
  REFUND_WITHOUT_INVOICE: [
    ['Erstattung ohne Rechnung', 'Refund without an invoice'],
    [
      'Die Rechnung stammt nicht von hier. Korrigieren Sie sie dort, wo sie entstand.',
      'The invoice is not from here. Correct it where it was issued.',
    ],
  ],
  REFUND_FAILED: [
    ['Erstattung fehlgeschlagen', 'Refund failed'],
    [
      'Der Kunde hat sein Geld noch nicht. Erstatten Sie erneut.',
      'The customer is still owed the money. Refund it again.',
    ],
  ],
  CREDIT_NOTE_VOIDED: [['Korrektur bei Stripe aufgehoben', 'Credit note voided at Stripe'], BY_HAND],
  DISPUTE: [
    ['Zahlung angefochten', 'Payment disputed'],
    ['Antworten Sie darauf beim Zahlungsdienst.', 'Answer the dispute at the provider.'],
  ],
  DISPUTE_LOST: [
    ['Anfechtung verloren', 'Dispute lost'],
    ['Der Betrag ist als Forderungsausfall ausgebucht.', 'The amount is written off as a bad debt.'],
  ],
  ORDER_CANCELLED: [
    ['Storniert, aber nicht erstattet', 'Cancelled but not refunded'],
    ['Erstatten Sie im Shop, oder lassen Sie die Rechnung stehen.', 'Refund it in the shop, or let the invoice stand.'],
  ],
  PAYMENT_FAILED: [
    ['Zahlung nachträglich gescheitert', 'Payment failed afterwards'],
    [
      'Nehmen Sie die Zahlung auf der Rechnung zurück, und dann den Verkauf von der Liste.',
      'Take the payment back on the invoice, and then the sale off the list.',
    ],
  ],
  ID_REUSED: [['Der Shop hat eine Bestellnummer erneut vergeben', 'The shop has used an order id again'], BY_HAND],
  ORDER_DELETED: [
    ['Bestellung im Shop gelöscht', 'Order deleted in the shop'],
    [
      'Stornieren Sie die Rechnung, falls der Verkauf nicht stattfand.',
      'Cancel the invoice if the sale did not take place.',
    ],
  ],
};

export function reasonOf(reason: string) {
  const [title, advice, ...remedies] = REASONS[reason] ?? [[reason, reason]];
  return { title: t(...title), advice: advice && t(...advice), remedies };
}
