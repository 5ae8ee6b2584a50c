import type { Words } from '../core/language.js';

const CONNECT_FIRST: Words = ['Diese Quelle ist nicht verbunden.', 'This source is not connected.'];
const KEY_REFUSED: Words = [
  'Die Zugangsdaten sind falsch, oder ihnen fehlt ein Recht.',
  'The credentials are wrong, or lack a permission.',
];
const UNREACHABLE: Words = [
  'Die Gegenseite antwortet nicht. Es wird weiter versucht.',
  'The other side does not answer. It is being tried again.',
];
const MISSING_THERE: Words = ['Die Gegenseite zeigt diesen Verkauf nicht.', 'The other side does not show this sale.'];
const MALFORMED: Words = [
  'Die Anfrage war fehlerhaft. Bitte laden Sie die Seite neu.',
  'The request was malformed. Please reload the page.',
];
const STILL_RUNNING: Words = [
  'Das wird noch bearbeitet. Bitte versuchen Sie es gleich noch einmal.',
  'This is still being worked on. Please try again in a moment.',
];

/** What each problem code means for a person. `test/console/words.test.js` holds it against the OpenAPI document. */
export const PROBLEMS: Partial<Record<string, Words>> = {
  // Any request
  VALIDATION_FAILED: ['Diese Angabe ist so nicht gültig.', 'This entry is not valid.'],
  RULE_VIOLATION: ['Das erlauben die Regeln für Rechnungen nicht.', 'The rules for invoices do not allow this.'],
  BAD_REQUEST: MALFORMED,
  INVALID_JSON: MALFORMED,
  IDEMPOTENCY_KEY_MISSING: MALFORMED,
  IDEMPOTENCY_KEY_INVALID: MALFORMED,
  IDEMPOTENCY_KEY_REUSED: MALFORMED,
  IDEMPOTENCY_KEY_IN_FLIGHT: STILL_RUNNING,
  IDEMPOTENCY_KEY_INFLIGHT_TIMEOUT: STILL_RUNNING,
  IDEMPOTENCY_KEY_MISMATCH: [
    'Ein früherer Versuch ist angekommen und wurde mit den damaligen Angaben gebucht. Ihre Änderungen seither wurden nicht übernommen.',
    'An earlier try arrived, and was booked as it stood then. Your changes since were not taken.',
  ],
  IDEMPOTENCY_UNAVAILABLE: [
    'Die Datenbank ist nicht erreichbar. Bitte versuchen Sie es gleich noch einmal.',
    'The database cannot be reached. Please try again in a moment.',
  ],
  TENANT_OVERLOADED: [
    'Der Dienst ist ausgelastet. Bitte versuchen Sie es gleich noch einmal.',
    'The service is busy. Please try again in a moment.',
  ],
  RATE_LIMITED: ['Zu viele Versuche. Bitte warten Sie etwas.', 'Too many tries. Please wait a little.'],
  BODY_TOO_LARGE: ['Das ist zu groß für eine Anfrage.', 'This is too large for one request.'],
  NOT_FOUND: ['Das gibt es nicht, oder nicht mehr.', 'This does not exist, or no longer does.'],
  INTERNAL_ERROR: [
    'Im Dienst ist ein Fehler aufgetreten. Im Protokoll steht er unter:',
    'The service ran into an error. Its log has it under:',
  ],
  RESTORE_UNCONFIRMED: [
    'Nach der Wiederherstellung muss die Verwaltung den Betrieb erst freigeben.',
    'After the restore, an admin must first resume work.',
  ],

  // People
  UNAUTHORIZED: ['Sie sind nicht mehr angemeldet.', 'You are no longer signed in.'],
  FORBIDDEN: ['Das darf Ihre Rolle nicht.', 'Your role may not do this.'],
  CROSS_SITE_REQUEST: [
    'Die Anfrage schien von einer fremden Seite zu kommen. Ist PUBLIC_URL richtig gesetzt?',
    'The request seemed to come from another site. Is PUBLIC_URL right?',
  ],
  SIGN_IN_FAILED: ['Diese Zugangsdaten stimmen nicht.', 'These credentials are wrong.'],
  LINK_INVALID: [
    'Dieser Link ist benutzt, abgelaufen oder unvollständig. Bitten Sie um einen neuen.',
    'This link is used, expired or incomplete. Ask for a new one.',
  ],
  USER_EXISTS: [
    'Diese Person ist schon eingeladen. Geben Sie ihr einen neuen Link.',
    'This person is invited already. Give them a new link.',
  ],
  LAST_ADMIN: ['Dann bliebe niemand in der Verwaltung.', 'No admin would be left.'],

  // Documents
  PERIOD_CLOSED: ['Dieser Tag liegt in einem abgeschlossenen Monat.', 'This day lies in a closed month.'],
  TOTAL_MISMATCH: [
    'Die Summe hat sich inzwischen geändert. Bitte prüfen Sie noch einmal.',
    'The total has changed meanwhile. Please review it again.',
  ],
  EXCEEDS_INVOICE: ['Das ist mehr, als von der Rechnung übrig ist.', 'This is more than is left of the invoice.'],
  NOT_AN_INVOICE: [
    'Das geht nur mit einer Rechnung, nicht mit einer Korrektur.',
    'This takes an invoice, not a correction.',
  ],
  SALE_CONFLICT: ['Dieser Verkauf hat schon eine andere Rechnung.', 'This sale already has another invoice.'],
  INVOICE_LOST: [
    'Diese Rechnung ging vor der Wiederherstellung schon hinaus.',
    'This invoice already went out before the restore.',
  ],
  XRECHNUNG_INCOMPLETE: ['Eine XRechnung braucht diese Angabe.', 'An XRechnung needs this.'],
  OSS_THRESHOLD_EXCEEDED: [
    'Damit wäre die EU-Lieferschwelle überschritten. Melden Sie sich zum One-Stop-Shop an, und vermerken Sie das in den Einstellungen.',
    'This would pass the EU sales threshold. Register for the One-Stop-Shop, and say so in the settings.',
  ],
  SMALL_BUSINESS_LIMIT: [
    'Damit wäre die Kleinunternehmergrenze überschritten. Stellen Sie in den Einstellungen auf Umsatzsteuer um.',
    'This would pass the small business limit. Switch to charging VAT in the settings.',
  ],
  SELLER_VAT_ID_REJECTED: [
    'Zum Prüfen braucht es Ihre eigene gültige USt-IdNr. in den Einstellungen.',
    'A check needs your own valid VAT ID in the settings.',
  ],
  VAT_CHECK_UNAVAILABLE: ['Das Bundeszentralamt antwortet gerade nicht.', 'The tax office does not answer right now.'],
  TOO_MANY_MATCHES: [
    'Zu viele Treffer. Bitte grenzen Sie die Suche ein.',
    'Too many matches. Please narrow the search.',
  ],

  // Settings
  SELLER_INVALID: ['Diese Angabe zum Unternehmen ist so nicht gültig.', 'This detail of the business is not valid.'],
  SERIES_INVALID: ['Dieser Nummernkreis ist so nicht möglich.', 'The series cannot be like this.'],
  SERIES_UNKNOWN: ['Diesen Nummernkreis gibt es nicht.', 'There is no such series.'],
  SERIES_EXHAUSTED: [
    'Die nächste Nummer wäre zu lang. Kürzen Sie das Muster.',
    'The next number would be too long. Shorten the pattern.',
  ],
  PRIVATE_TARGET: [
    'Diese Adresse liegt in einem privaten Netz, das der Dienst nicht aufrufen darf.',
    'This address is in a private network, which the service may not call.',
  ],
  TOO_MANY_ENDPOINTS: ['Mehr als zehn Empfänger sind nicht möglich.', 'There can be no more than ten endpoints.'],
  NOT_HELD: ['Der Betrieb ist schon freigegeben.', 'Work has resumed already.'],
  NUMBER_UNKNOWN: ['Diese Nummer passt zu keinem Nummernkreis.', 'This number fits no series.'],

  // Mail and webhooks
  EMAIL_NOT_CONFIGURED: ['Der E-Mail-Versand ist nicht eingerichtet.', 'E-mail is not set up.'],
  EMAIL_ADDRESS_MISSING: ['Es fehlt eine E-Mail-Adresse.', 'An e-mail address is missing.'],
  DELIVERY_FAILED: ['Die Gegenseite hat die Nachricht nicht angenommen.', 'The other side did not take the message.'],
  DELIVERY_REFUSED: [
    'Die Gegenseite hat die Nachricht endgültig abgelehnt.',
    'The other side refused the message for good.',
  ],
  ENDPOINT_REMOVED: ['Der Empfänger wurde entfernt.', 'The endpoint was removed.'],
  OPERATION_SUCCEEDED: ['Das ist inzwischen gelungen.', 'This has succeeded meanwhile.'],

  // Getting paid
  STATEMENT_UNREADABLE: [
    'Die Datei ist nicht als Kontoauszug zu lesen. Nichts wurde eingelesen.',
    'The file cannot be read as a statement. Nothing was imported.',
  ],
  STATEMENT_TOO_LARGE: [
    'Die Datei ist zu groß. Laden Sie einen kürzeren Zeitraum.',
    'The file is too large. Download a shorter period.',
  ],
  ALREADY_MATCHED: ['Dieser Umsatz ist inzwischen zugeordnet.', 'This transaction has been matched meanwhile.'],
  NOTHING_OPEN: ['Auf dieser Rechnung ist nichts offen.', 'Nothing is open on this invoice.'],
  NOT_OVERDUE: ['Die Rechnung ist noch nicht überfällig.', 'The invoice is not overdue yet.'],
  BEING_COLLECTED: [
    'Die Rechnung wird gerade per Lastschrift eingezogen.',
    'The invoice is being collected by direct debit.',
  ],
  PAYMENT_SUGGESTED: [
    'Auf dem Konto wartet eine Zahlung, die dazu passen könnte. Ordnen Sie sie erst zu.',
    'A payment that may belong to it is waiting at the bank. Match that first.',
  ],
  REMINDERS_PAUSED: ['Mahnungen sind für diese Rechnung ausgesetzt.', 'Reminders are paused for this invoice.'],
  REMINDED_ALREADY: ['An diesem Tag wurde schon gemahnt.', 'A reminder was already written on this day.'],
  NO_FURTHER_LEVEL: ['Die letzte Mahnstufe ist erreicht.', 'The last level has been reached.'],
  BASE_RATE_MISSING: [
    'Für die Zinsen fehlt der Basiszinssatz. Er gehört in die Einstellungen der Mahnungen.',
    'The interest needs the base rate. It belongs in the settings for reminders.',
  ],
  SCHEDULE_OVERLAP: ['So würde ein Zeitraum zweimal berechnet.', 'This would invoice a period twice.'],
  NOTHING_TO_COLLECT: ['Für diesen Tag gibt es nichts einzuziehen.', 'There is nothing to collect for this day.'],
  CREDITOR_INCOMPLETE: [
    'In den Einstellungen fehlen Gläubiger-ID oder IBAN.',
    'The creditor ID or the IBAN is missing from the settings.',
  ],
  RUN_COLLECTED: ['Aus diesem Einzug ist schon Geld eingegangen.', 'Money from this collection has already arrived.'],
  RUN_CANCELLED: ['Dieser Einzug wurde verworfen.', 'This collection was discarded.'],

  // Shops
  CONNECTION_FAILED: [
    'Die Verbindung kam nicht zustande. Prüfen Sie Adresse und Zugangsdaten.',
    'No connection could be made. Check the address and the credentials.',
  ],
  STRIPE_MODE_MISMATCH: [
    'Ein Testkonto braucht einen Testschlüssel, ein echtes Konto einen Live-Schlüssel.',
    'A sandbox needs a test key, and a live account a live key.',
  ],
  ...Object.fromEntries(
    ['STRIPE', 'SHOPIFY', 'WOOCOMMERCE'].flatMap((source) => [
      [`${source}_NOT_CONNECTED`, CONNECT_FIRST],
      [`${source}_KEY_REFUSED`, KEY_REFUSED],
      [`${source}_UNAVAILABLE`, UNREACHABLE],
      [`${source}_OBJECT_MISSING`, MISSING_THERE],
    ]),
  ),

  // The month-end
  PERIOD_NOT_OVER: ['Abschließen lässt sich nur, was vorbei ist.', 'Only what is over can be closed.'],
  DATEV_NOT_CONFIGURED: [
    'In den DATEV-Einstellungen fehlt dafür eine Angabe.',
    'The DATEV settings lack something for this.',
  ],
  EXCHANGE_RATE_MISSING: [
    'Für eine Buchung in fremder Währung fehlt der Kurs der EZB. Bitte versuchen Sie es später.',
    "The ECB's rate is missing for an entry in a foreign currency. Please try again later.",
  ],
  EXPORT_TOO_LARGE: [
    'Das sind zu viele Belege für eine Datei. Wählen Sie einen kürzeren Zeitraum.',
    'These are too many documents for one file. Choose a shorter period.',
  ],
};

/** The field to blame for a problem that names none, where a form has such a field. */
export const FIELDS: Partial<Record<string, string>> = {
  SIGN_IN_FAILED: 'password',
  USER_EXISTS: 'email',
  LAST_ADMIN: 'role',
  EMAIL_ADDRESS_MISSING: 'to',
  STRIPE_MODE_MISMATCH: 'apiKey',
  NOTHING_TO_COLLECT: 'collectOn',
  TOO_MANY_ENDPOINTS: 'url',
};
