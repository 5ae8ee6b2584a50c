import { day } from '../core/format.js';
import { t } from '../core/language.js';

// The service words a fault in English, for a programmer. These are the ones that a form can bring about, for a seller.
// A pattern is tried on `PATH: MESSAGE`, and the first that fits wins. For any other, the problem's code speaks.

const FAULTS: [pattern: RegExp, de: string, en: string][] = [
  // Shapes
  [/: Is required|: Name the exemption|needs what you paid/, 'Bitte ausfüllen.', 'Please fill this in.'],
  [
    /: Must be (?:shorter than or equal to|at most) (\d+) characters/,
    'Höchstens $1 Zeichen.',
    'At most $1 characters.',
  ],
  [/: Must be longer than or equal to (\d+) /, 'Mindestens $1 Zeichen.', 'At least $1 characters.'],
  [/: Must not be less than (-?[\d.]*\d)/, 'Mindestens $1.', 'At least $1.'],
  [/: Must not be greater than (-?[\d.]*\d)/, 'Höchstens $1.', 'At most $1.'],
  [/: Must be 1 to (\d+) digits/, 'Nur Ziffern, höchstens $1.', 'Only digits, at most $1.'],
  [
    /: Must be up to (\d+) letters/,
    'Bis zu $1 Buchstaben ohne Umlaute, Ziffern und Bindestriche.',
    'Up to $1 plain letters, digits and hyphens.',
  ],
  [/no colon and no slash/, 'Bitte ohne Doppelpunkt und Schrägstrich.', 'Please use no colon and no slash.'],
  [/limit of 10\^12/, 'Dieser Betrag ist zu groß.', 'This amount is too large.'],
  [/(?:email|bcc|from|to): Must be an? e-?mail/i, 'Das ist keine E-Mail-Adresse.', 'This is not an e-mail address.'],
  [
    /iban: (?:Must|The check|It has|Is not|Has)/,
    'Diese IBAN stimmt nicht. Ein Tippfehler?',
    'This IBAN is wrong. A typo?',
  ],
  [/bic: /, 'Das ist keine BIC.', 'This is not a BIC.'],
  [
    /creditorId: A direct debit/,
    'Für Lastschriften fehlt in den Einstellungen Ihre Gläubiger-ID.',
    'A direct debit needs your creditor ID in the settings.',
  ],
  [
    /creditorId: /,
    'Eine Gläubiger-ID sieht aus wie DE98ZZZ09999999999. Stimmen alle Ziffern?',
    'A creditor ID looks like DE98ZZZ09999999999. Are all digits right?',
  ],
  [/A German VAT ID/, 'Eine deutsche USt-IdNr. ist DE mit neun Ziffern.', 'A German VAT ID is DE and nine digits.'],
  [
    /Must be a VAT ID/,
    'Eine USt-IdNr. beginnt mit dem Land, etwa DE123456789.',
    'A VAT ID begins with its country, such as DE123456789.',
  ],
  [
    /wrong check digit/,
    'Diese USt-IdNr. hat eine falsche Prüfziffer oder Länge.',
    'This VAT ID has a wrong check digit or length.',
  ],

  // Parties
  [/§ 33 UStDV/, 'Nötig, außer im Inland bis 250 €.', 'Needed, except within Germany up to €250.'],
  [/needs a vatId or a taxNumber/, 'USt-IdNr. oder Steuernummer ist nötig.', 'A VAT ID or a tax number is needed.'],
  [
    /^seller\.vatId: The tax case/,
    'Dafür muss Ihre USt-IdNr. in den Einstellungen stehen.',
    'This needs your VAT ID in the settings.',
  ],
  [
    /^seller\.taxNumber: The tax case/,
    'Dafür muss Ihre Steuernummer in den Einstellungen stehen.',
    'This needs your tax number in the settings.',
  ],
  [
    /^seller\.\w+: XRechnung/,
    'Eine XRechnung braucht Ihren Ansprechpartner, Telefon, E-Mail und IBAN in den Einstellungen.',
    'An XRechnung needs your contact, phone, e-mail and IBAN in the settings.',
  ],
  [/: XRechnung needs/, 'Eine XRechnung braucht diese Angabe.', 'An XRechnung needs this.'],
  [
    /vatId: The tax case "oss"/,
    'Mit USt-IdNr. ist es kein Verkauf an Verbraucher. Wählen Sie die Steuer der Positionen neu.',
    "With a VAT ID this is no sale to a consumer. Choose the items' VAT again.",
  ],
  [
    /vatId: The tax case/,
    'Für diese Steuerart ist eine passende USt-IdNr. des Empfängers nötig.',
    'This kind of VAT needs a fitting VAT ID of the recipient.',
  ],
  [
    /country: The tax case/,
    'Dieses Land passt nicht zur Steuer der Positionen.',
    "This country does not fit the items' VAT.",
  ],
  [/It decides the VAT/, 'Bitte das Land der Lieferung wählen.', 'Please choose the country of delivery.'],

  // Items
  [/supply: The VAT depends/, 'Davon hängt die Steuer ab. Bitte wählen.', 'The VAT depends on it. Please choose.'],
  [
    /The reduced rate of (.+?) is (.+?), by what/,
    '$1 hat mehrere ermäßigte Sätze ($2). Legen Sie in den Einstellungen eine Steuerklasse an.',
    '$1 has several reduced rates ($2). Add a VAT class in the settings.',
  ],
  [
    /gives "(.+)" no rate for (\w+)/,
    'Die Steuerklasse „$1“ hat keinen Satz für $2. Ergänzen Sie ihn in den Einstellungen.',
    'The VAT class “$1” has no rate for $2. Add one in the settings.',
  ],
  [
    / on a supply of |is a German rate/,
    'Diesen Satz gab es dort am Liefertag nicht.',
    'That place did not have this rate on the day of supply.',
  ],
  [
    /is a small business and/,
    'Als Kleinunternehmer dürfen Sie keine Steuer ausweisen.',
    'As a small business you may not show VAT.',
  ],
  [
    /(?:taxCase|vat): The tax case/,
    'Diese Steuerart passt nicht zu Ihren Einstellungen.',
    'This kind of VAT does not fit your settings.',
  ],
  [
    /Issue two invoices/,
    'Diese Steuerarten dürfen nicht auf einer Rechnung stehen. Schreiben Sie zwei.',
    'These kinds of VAT cannot share an invoice. Write two.',
  ],
  [
    /A price cannot be negative/,
    'Ein Preis kann nicht negativ sein. Setzen Sie das Minus vor die Menge.',
    'A price cannot be negative. Put the minus before the quantity.',
  ],
  [
    /quantity above 0|as a number above 0|as a positive amount|must be above 0|cannot be negative/,
    'Das muss größer als 0 sein.',
    'This must be above 0.',
  ],
  [
    /discountCents or discountPercent|either amountCents or percent/,
    'Bitte entweder Betrag oder Prozent angeben.',
    'Give either an amount or a percentage.',
  ],
  [/percentage from 0 to 100|more than 0 and under 100/, 'Bitte zwischen 0 und 100.', 'It must lie between 0 and 100.'],
  [/discount is more than/, 'Der Rabatt ist höher als die Position.', 'The discount is more than the item.'],
  [
    /To take back a sale/,
    'Die Summe ist negativ. Einen Verkauf nehmen Sie mit einer Korrektur zu seiner Rechnung zurück.',
    'The total is negative. To take back a sale, credit its invoice.',
  ],
  [
    /exchangeRate: .*(?:ECB|Send)/,
    'Bitte den Kurs prüfen oder eintragen: Einheiten der Währung je Euro.',
    'Please check or enter the rate, in units of the currency per euro.',
  ],
  [
    /more than the two decimals/,
    'Währungen mit drei Nachkommastellen erlaubt eine E-Rechnung nicht.',
    'An e-invoice allows no currency with three decimals.',
  ],
  [/^deducts.*There is no such/, 'Diese Rechnung gibt es nicht.', 'There is no such invoice.'],
  [/(\S+) is deducted already, on (\S+)\./, '$1 ist schon in $2 verrechnet.', '$1 is already deducted on $2.'],
  [
    /(\S+) is deducted on (\S+)\. /,
    '$1 ist in $2 verrechnet. Korrigieren oder stornieren Sie diese.',
    '$1 is deducted on $2. Correct or cancel that one.',
  ],
  [
    /^deducts/,
    'Abziehen lassen sich nur voll bezahlte Anzahlungsrechnungen, jede einmal.',
    'Only fully paid down payment invoices can be deducted, each once.',
  ],
  [/limit is 10 MiB/, 'Anlagen dürfen zusammen 10 MB groß sein.', 'Attachments may have 10 MB in all.'],
  [
    /^attachments.*(?:mediaType|content)/,
    'Erlaubt sind PDF, PNG, JPEG, CSV, XLSX und ODS.',
    'PDF, PNG, JPEG, CSV, XLSX and ODS are allowed.',
  ],
  [/Another one has this name/, 'Zwei Anlagen haben denselben Namen.', 'Two attachments have the same name.'],

  // Dates
  [
    /closed through (\S+)\./,
    'Die Bücher sind bis zum $1 abgeschlossen. Bitte ein späteres Datum.',
    'The books are closed through $1. Use a later date.',
  ],
  [/more than (\d+) days after/, 'Das liegt mehr als $1 Tage in der Zukunft.', 'This is more than $1 days ahead.'],
  [/It is after today/, 'Das liegt in der Zukunft.', 'This lies in the future.'],
  [
    /before the issue date, (\S+)\.|issued, on (\S+)\./,
    'Das liegt vor dem Rechnungsdatum, dem $1$2.',
    'This is before the invoice date, $1$2.',
  ],
  [
    /after the issue date, (\S+)\./,
    'Das liegt nach dem Rechnungsdatum, dem $1.',
    'This is after the invoice date, $1.',
  ],
  [/ends before it begins|^(?:to|endsOn): .*before/, 'Das Ende liegt vor dem Beginn.', 'The end is before the start.'],
  [
    /outlast the due date/,
    'Die Skontofrist endet erst nach der Fälligkeit.',
    'The discount period would outlast the due date.',
  ],
  [
    /needs its date/,
    'Eine Lieferung in die EU braucht ihr voraussichtliches Datum.',
    'A supply within the EU needs its expected date.',
  ],
  [/^collectOn: /, 'Bitte einen Tag nach heute wählen.', 'Please choose a day after today.'],

  // Corrections and payments
  [/Only (\S+) of it is left/, 'Davon sind nur noch $1 übrig.', 'Only $1 of it is left.'],
  [/are left/, 'Das ist mehr, als von der Rechnung übrig ist.', 'This is more than is left of the invoice.'],
  [/Nothing is left of/, 'Von dieser Rechnung ist nichts mehr übrig.', 'Nothing is left of this invoice.'],
  [/^items: /, 'Bitte mindestens eine Position angeben.', 'Please name at least one item.'],
  [
    /would charge again/,
    'Damit würde Gutgeschriebenes erneut berechnet. Nennen Sie nur, was verkauft bleibt.',
    'This would charge again what was credited. List only what remains sold.',
  ],
  [
    /cannot move to another currency/,
    'Die Zahlungen lassen sich nicht in eine andere Währung übertragen.',
    'The payments cannot move to another currency.',
  ],
  [/Nothing is owed back/, 'Es ist nichts zurückzuzahlen.', 'Nothing is owed back.'],
  [/money received above 0/, 'Der Betrag darf nicht 0 sein.', 'The amount cannot be 0.'],
  [
    /A write-off can close/,
    'Ausbuchen lässt sich nur, was offen ist, und zurücknehmen nur, was ausgebucht wurde.',
    'Only what is open can be written off, and only what was written off taken back.',
  ],
  [/^allocations.*(?:no such|There is no)/i, 'Diese Rechnung gibt es nicht.', 'There is no such invoice.'],
  [/^allocations.*(?:more than|only)/, 'Das ist mehr, als der Umsatz beträgt.', 'This is more than the transaction.'],

  // Settings
  [
    /it may hold only letters/,
    'Erlaubt sind Buchstaben ohne Umlaute, Ziffern und $$&%*+-/.',
    'Only plain letters, digits and $$&%*+-/ are allowed.',
  ],
  [/exactly one counter/, 'Das Muster braucht genau einen Zähler {N}.', 'The pattern needs exactly one counter {N}.'],
  [/would outgrow/, 'Die Nummern würden zu lang für DATEV.', 'The numbers would be too long for DATEV.'],
  [/could repeat a number/, 'So könnte eine Nummer zweimal vergeben werden.', 'This could give a number twice.'],
  [
    /gain or lose its year/,
    'Ein benutzter Nummernkreis behält sein Jahr, oder bleibt ohne. Legen Sie einen neuen an.',
    'A series in use cannot gain or lose its year. Add a new one.',
  ],
  [
    /Numbers were issued, and the next is (\d+)/,
    'Es sind schon Nummern vergeben. Die nächste ist $1.',
    'Numbers have been issued. The next is $1.',
  ],
  [/^seller\.logo: /, 'Das ist kein lesbares PNG oder JPEG.', 'This is not a readable PNG or JPEG.'],
  [/fiscalYearStart: /, 'Bitte Tag und Monat, etwa 01.07.', 'Give month and day, such as 07-01.'],
  [
    /^email\.from: /,
    'Bitte eine Adresse, etwa Beispiel GmbH <rechnung@example.com>.',
    'Give one address, such as Example Ltd <billing@example.com>.',
  ],
];

export function wordFault(message: string, path: string): string | undefined {
  for (const [pattern, de, en] of FAULTS) {
    const [found] = pattern.exec(`${path}: ${message}`) ?? [];
    if (found) return found.replace(pattern, t(de, en)).replace(/\d{4}-\d\d-\d\d/g, (iso) => day(iso));
  }
  return undefined;
}
