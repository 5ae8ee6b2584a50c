const each = (first: number, last: number, headings: (n: number) => string) =>
  Array.from({ length: last - first + 1 }, (_, index) => headings(first + index)).join(';');

const bank = (n: number) => `
  Bankleitzahl ${n}; Bankbezeichnung ${n}; Bankkonto-Nummer ${n}; Länderkennzeichen ${n}; IBAN ${n}; Leerfeld ${n};
  SWIFT-Code ${n}; Abw. Kontoinhaber ${n}; Kennz. Haupt-Bankverb. ${n}#; Bankverb. ${n} Gültig von#;
  Bankverb. ${n} Gültig bis#`;
const ownField = (n: number) => `Indiv. Feld ${n}`;
const mandate = (n: number) => `SEPA-Mandatsreferenz ${n}`;

// A # marks a number or a date, which is not quoted.
const HEADINGS = `
  Konto#; Name (Adressatentyp Unternehmen); Unternehmensgegenstand; Name (Adressatentyp natürl. Person);
  Vorname (Adressatentyp natürl. Person); Name (Adressatentyp keine Angabe); Adressatentyp; Kurzbezeichnung;
  EU-Land; EU-USt-IdNr.; Anrede; Titel/Akad. Grad; Adelstitel; Namensvorsatz; Adressart; Straße; Postfach;
  Postleitzahl; Ort; Land; Versandzusatz; Adresszusatz; Abweichende Anrede; Abw. Zustellbezeichnung 1;
  Abw. Zustellbezeichnung 2; Kennz. Korrespondenzadresse#; Adresse Gültig von#; Adresse Gültig bis#; Telefon;
  Bemerkung (Telefon); Telefon Geschäftsleitung; Bemerkung (Telefon GL); E-Mail; Bemerkung (E-Mail); Internet;
  Bemerkung (Internet); Fax; Bemerkung (Fax); Sonstige; Bemerkung (Sonstige); ${each(1, 5, bank)}; Leerfeld 11#;
  Briefanrede; Grußformel; Kundennummer; Steuernummer; Sprache#; Ansprechpartner; Vertreter; Sachbearbeiter;
  Diverse-Konto#; Ausgabeziel#; Währungssteuerung#; Kreditlimit (Debitor)#; Zahlungsbedingung#;
  Fälligkeit in Tagen (Debitor)#; Skonto in Prozent (Debitor)#; Kreditoren-Ziel 1 (Tage)#;
  Kreditoren-Skonto 1 (%)#; Kreditoren-Ziel 2 (Tage)#; Kreditoren-Skonto 2 (%)#; Kreditoren-Ziel 3 Brutto (Tage)#;
  Kreditoren-Ziel 4 (Tage)#; Kreditoren-Skonto 4 (%)#; Kreditoren-Ziel 5 (Tage)#; Kreditoren-Skonto 5 (%)#;
  Mahnung#; Kontoauszug#; Mahntext#; Mahntext 2#; Mahntext 3#; Kontoauszugstext#; Mahnlimit Betrag#; Mahnlimit %#;
  Zinsberechnung#; Mahnzinssatz 1#; Mahnzinssatz 2#; Mahnzinssatz 3#; Lastschrift; Verfahren; Mandantenbank#;
  Zahlungsträger; ${each(1, 15, ownField)}; Abweichende Anrede (Rechnungsadresse); Adressart (Rechnungsadresse);
  Straße (Rechnungsadresse); Postfach (Rechnungsadresse); Postleitzahl (Rechnungsadresse); Ort (Rechnungsadresse);
  Land (Rechnungsadresse); Versandzusatz (Rechnungsadresse); Adresszusatz (Rechnungsadresse);
  Abw. Zustellbezeichnung 1 (Rechnungsadresse); Abw. Zustellbezeichnung 2 (Rechnungsadresse);
  Adresse Gültig von (Rechnungsadresse)#; Adresse Gültig bis (Rechnungsadresse)#; ${each(6, 10, bank)};
  Nummer Fremdsystem; Insolvent#; ${each(1, 10, mandate)}; Verknüpftes OPOS-Konto#; Mahnsperre bis#;
  Lastschriftsperre bis#; Zahlungssperre bis#; Gebührenberechnung#; Mahngebühr 1#; Mahngebühr 2#; Mahngebühr 3#;
  Pauschalberechnung#; Verzugspauschale 1#; Verzugspauschale 2#; Verzugspauschale 3#; Alternativer Suchname;
  Status#; Anschrift manuell geändert (Korrespondenzadresse)#; Anschrift individuell (Korrespondenzadresse);
  Anschrift manuell geändert (Rechnungsadresse)#; Anschrift individuell (Rechnungsadresse);
  Fristberechnung bei Debitor#; Mahnfrist 1#; Mahnfrist 2#; Mahnfrist 3#; Letzte Frist#`;

/** The 254 columns of "Debitoren/Kreditoren" in format version 5, spelled as DATEV spells them. */
export const DEBTOR_COLUMNS = HEADINGS.split(';').map((text) => ({
  heading: text.trim().replace('#', ''),
  quoted: !text.endsWith('#'),
}));
