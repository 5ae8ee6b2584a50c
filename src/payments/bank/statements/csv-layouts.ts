/** A bank's CSV by its headings. Their case, blanks and spelling of umlauts do not matter. */
export interface Layout {
  bank: string;
  /** The columns by which the layout is known. */
  required: { day: string; amount: string; text: string; party?: string; type?: string };
  optional: {
    /** Money out, where it has a column of its own. */
    debit?: string;
    party?: string;
    /** The other party of money out, where that has a column of its own. */
    payee?: string;
    iban?: string;
    account?: string;
    currency?: string;
    fee?: string;
    status?: string;
    type?: string;
    note?: string;
    subject?: string;
    uniqueId?: string;
    endToEndId?: string;
    mandateId?: string;
    batchId?: string;
    original?: string;
  };
  /** Where the amounts themselves do not show it. A comma, unless given. */
  decimalMark?: '.';
  /** The `status` of a booked row, in capitals and without blanks. */
  booked?: RegExp;
  /** A `status` or `type` whose rows move no money, written likewise. */
  skipped?: RegExp;
}

const DEUTSCHE_BANK = {
  required: { day: 'Buchungstag', text: 'Verwendungszweck', party: 'Begünstigter / Auftraggeber' },
  optional: {
    iban: 'IBAN / Kontonummer|IBAN',
    currency: 'Währung',
    type: 'Umsatzart',
    endToEndId: 'Kundenreferenz',
    mandateId: 'Mandatsreferenz',
  },
};

/** The first that fits counts. `|` separates the headings that one column has had. */
export const LAYOUTS: Layout[] = [
  {
    bank: 'Sparkasse',
    required: {
      day: 'Buchungstag',
      amount: 'Betrag',
      text: 'Verwendungszweck',
      party: 'Beguenstigter/Zahlungspflichtiger',
    },
    optional: {
      iban: 'Kontonummer/IBAN|Kontonummer',
      account: 'Auftragskonto',
      currency: 'Waehrung',
      status: 'Info',
      type: 'Buchungstext',
      endToEndId: 'Kundenreferenz (End-to-End)',
      mandateId: 'Mandatsreferenz',
      batchId: 'Sammlerreferenz',
      original: 'Lastschrift Ursprungsbetrag',
    },
    skipped: /^UMSATZVORGEMERKT/,
  },
  {
    bank: 'Volksbank',
    required: { day: 'Buchungstag', amount: 'Betrag', text: 'Verwendungszweck', party: 'Name Zahlungsbeteiligter' },
    optional: {
      iban: 'IBAN Zahlungsbeteiligter',
      account: 'IBAN Auftragskonto',
      currency: 'Waehrung',
      type: 'Buchungstext',
      mandateId: 'Mandatsreferenz',
    },
  },
  {
    bank: 'DKB',
    required: { day: 'Buchungsdatum', amount: 'Betrag (€)', text: 'Verwendungszweck', party: 'Zahlungspflichtige*r' },
    optional: {
      payee: 'Zahlungsempfänger*in',
      iban: 'IBAN',
      status: 'Status',
      endToEndId: 'Kundenreferenz',
      mandateId: 'Mandatsreferenz',
    },
    skipped: /VORGEMERKT|STORNIERT/,
  },
  {
    bank: 'DKB before 2023',
    required: {
      day: 'Buchungstag',
      amount: 'Betrag (EUR)',
      text: 'Verwendungszweck',
      party: 'Auftraggeber / Begünstigter',
    },
    optional: { iban: 'Kontonummer', type: 'Buchungstext', endToEndId: 'Kundenreferenz', mandateId: 'Mandatsreferenz' },
  },
  {
    bank: 'ING',
    required: { day: 'Buchung', amount: 'Betrag', text: 'Verwendungszweck', party: 'Auftraggeber/Empfänger' },
    optional: { currency: 'Währung', type: 'Buchungstext' },
  },
  { bank: 'Deutsche Bank or Postbank', ...DEUTSCHE_BANK, required: { ...DEUTSCHE_BANK.required, amount: 'Betrag' } },
  {
    bank: 'Deutsche Bank or Postbank',
    required: { ...DEUTSCHE_BANK.required, amount: 'Haben' },
    optional: { ...DEUTSCHE_BANK.optional, debit: 'Soll' },
  },
  {
    bank: 'Commerzbank',
    required: { day: 'Buchungstag', amount: 'Betrag', text: 'Buchungstext', type: 'Umsatzart' },
    optional: { party: 'Sender', payee: 'Empfänger', account: 'IBAN Kontoinhaber', currency: 'Währung' },
  },
  {
    bank: 'N26',
    required: { day: 'Booking Date', amount: 'Amount (EUR)', text: 'Payment Reference', party: 'Partner Name' },
    optional: { iban: 'Partner Iban' },
    decimalMark: '.',
  },
  {
    bank: 'Qonto',
    required: {
      day: 'Abrechnungsdatum (UTC)',
      amount: 'Gesamtbetrag (inkl. MwSt.)',
      text: 'Referenz',
      party: 'Name der Gegenpartei',
    },
    optional: { iban: 'IBAN der Gegenpartei', currency: 'Währung' },
  },
  {
    bank: 'PayPal',
    required: { day: 'Datum', amount: 'Brutto', text: 'Rechnungsnummer', party: 'Name' },
    optional: {
      currency: 'Währung',
      fee: 'Gebühr',
      status: 'Status',
      type: 'Typ',
      subject: 'Betreff',
      note: 'Hinweis',
      uniqueId: 'Transaktionscode',
    },
    booked: /^ABGESCHLOSSEN/,
    skipped: /EINBEHALTUNG/,
  },
];
