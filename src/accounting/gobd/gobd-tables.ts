import type { Payment } from '../../domain/account.js';
import type { Adjustment, Invoice } from '../../domain/invoice.js';
import { sumOf } from '../../domain/money.js';
import { destinationOf, supplyDateOf } from '../../domain/supply.js';
import { column, type Column } from '../tables/table.js';

// The offline check derives these tables again from the hashed texts. Any change to them needs a new export format.

export type Cells = Record<string, unknown>;

export interface GobdTable<Source> {
  file: string;
  title: string;
  description: string;
  /** How many of the first columns make the primary key. */
  keys: number;
  /** Has a `Belegnummer` that always names a row of the documents' table. */
  partOfDocument?: true;
  columns: Column<Cells>[];
  rowsOf(source: Source): Cells[];
}

export type HashedInvoice = Invoice & { hash: string };
export type HashedPayment = Payment & { hash: string; number: string; currency: string };

const NUMBER = column('number', 'Belegnummer');
const CURRENCY = column('currency', 'Währung');
const TREATMENT = [
  column('taxCase', 'Steuerfall'),
  column('vatCategory', 'Steuerkategorie'),
  column('vatRatePercent', 'Steuersatz', 'decimal'),
];
const NET = column('netCents', 'Netto', 'foreignCents');
const AMOUNTS = [
  CURRENCY,
  NET,
  column('vatCents', 'Umsatzsteuer', 'foreignCents'),
  column('grossCents', 'Brutto', 'foreignCents'),
  column('netEurCents', 'Netto EUR', 'cents'),
  column('vatEurCents', 'Umsatzsteuer EUR', 'cents'),
];

const signOf = ({ type }: Invoice) => (type === 'invoice' ? 1 : -1);

function amountsOf(invoice: Invoice, groups = invoice.vatBreakdown) {
  const sign = signOf(invoice);
  return {
    number: invoice.number,
    currency: invoice.currency,
    netCents: sign * sumOf(groups, (group) => group.netCents),
    vatCents: sign * sumOf(groups, (group) => group.vatCents),
    grossCents: sign * sumOf(groups, (group) => group.netCents + group.vatCents),
    netEurCents: sign * sumOf(groups, (group) => group.netEurCents ?? group.netCents),
    vatEurCents: sign * sumOf(groups, (group) => group.vatEurCents ?? group.vatCents),
  };
}

const DOCUMENTS: GobdTable<HashedInvoice> = {
  file: 'documents.csv',
  title: 'Belege',
  description: 'Rechnungen und Korrekturen. Korrekturen zählen negativ.',
  keys: 1,
  columns: [
    NUMBER,
    column('position', 'Position', 'integer'),
    column('type', 'Belegart'),
    column('issueDate', 'Belegdatum', 'date'),
    column('supplyDate', 'Leistungsdatum', 'date'),
    column('dueDate', 'Fälligkeit', 'date'),
    column('name', 'Empfänger'),
    column('street', 'Straße'),
    column('postcode', 'PLZ'),
    column('city', 'Ort'),
    column('country', 'Land'),
    column('vatId', 'USt-IdNr'),
    column('customerNumber', 'Kundennummer'),
    column('destination', 'Bestimmungsland'),
    column('orderReference', 'Bestellnummer'),
    column('correctsNumber', 'Korrigiert Beleg'),
    column('replacesNumber', 'Ersetzt Beleg'),
    ...AMOUNTS,
    column('exchangeRate', 'Kurs', 'decimal'),
    column('createdAt', 'Festgeschrieben'),
    column('id', 'Beleg-ID'),
    column('hash', 'Hash'),
  ],
  rowsOf: (invoice) => [
    Object.assign(amountsOf(invoice), invoice.recipient, invoice, {
      supplyDate: supplyDateOf(invoice),
      destination: destinationOf(invoice),
      correctsNumber: invoice.corrects?.number,
      replacesNumber: invoice.replaces?.number,
    }) as unknown as Cells,
  ],
};

const partsOf = (kind: string, sign: number, adjustments: Adjustment[]) =>
  adjustments.flatMap(({ reason, parts }) =>
    parts.map((part) => ({ ...part, kind, name: reason, netCents: sign * part.netCents })),
  );

const LINES: GobdTable<HashedInvoice> = {
  file: 'lines.csv',
  title: 'Belegzeilen',
  description: 'Zeilen, Nachlässe und Zuschläge. Ihr Netto ergibt in der Summe das Netto des Belegs.',
  keys: 2,
  partOfDocument: true,
  columns: [
    NUMBER,
    column('row', 'Zeile', 'integer'),
    column('kind', 'Zeilenart'),
    column('name', 'Bezeichnung'),
    column('sku', 'Artikelnummer'),
    column('quantity', 'Menge', 'decimal'),
    column('unitCode', 'Einheit'),
    column('unitPriceCents', 'Einzelpreis', 'foreignCents'),
    column('priceBaseQuantity', 'Preis je Menge', 'decimal'),
    column('discountCents', 'Zeilennachlass', 'foreignCents'),
    column('pricesIncludeVat', 'Bruttopreise', 'boolean'),
    ...TREATMENT,
    CURRENCY,
    NET,
  ],
  rowsOf(invoice) {
    const { number, currency, pricesIncludeVat, lines, discounts, charges } = invoice;
    return [
      ...lines.map((line) => ({ ...line, kind: 'line', priceBaseQuantity: line.priceBaseQuantity ?? 1 })),
      ...partsOf('discount', -1, discounts),
      ...partsOf('charge', 1, charges),
    ].map((item, index) => {
      const netCents = signOf(invoice) * item.netCents;
      return Object.assign(item, { number, currency, pricesIncludeVat, row: index + 1, netCents });
    });
  },
};

const VAT: GobdTable<HashedInvoice> = {
  file: 'vat.csv',
  title: 'Umsatzsteuer',
  description: 'Entgelt und Umsatzsteuer je Beleg, Steuerfall und Steuersatz.',
  keys: 2,
  partOfDocument: true,
  columns: [
    NUMBER,
    column('row', 'Zeile', 'integer'),
    ...TREATMENT,
    ...AMOUNTS,
    column('exemptionReason', 'Befreiung'),
  ],
  rowsOf: (invoice) =>
    invoice.vatBreakdown.map((group, index) => ({ ...group, ...amountsOf(invoice, [group]), row: index + 1 })),
};

export const DOCUMENT_TABLES = [DOCUMENTS, LINES, VAT];

export const PAYMENT_TABLE: GobdTable<HashedPayment> = {
  file: 'payments.csv',
  title: 'Zahlungen',
  description: 'Zahlungen, Rückzahlungen und Ausbuchungen des Zeitraums, auch zu Belegen anderer Zeiträume.',
  keys: 1,
  columns: [
    column('position', 'Position', 'integer'),
    NUMBER,
    column('paidOn', 'Zahlungsdatum', 'date'),
    column('bookedOn', 'Buchungsdatum', 'date'),
    column('method', 'Zahlungsart'),
    column('reference', 'Referenz'),
    column('carriedOver', 'Umbuchung', 'boolean'),
    CURRENCY,
    column('amountCents', 'Betrag', 'foreignCents'),
    column('createdAt', 'Festgeschrieben'),
    column('invoiceId', 'Beleg-ID'),
    column('hash', 'Hash'),
  ],
  rowsOf: (payment) => [{ ...payment }],
};

export const AUDIT_TABLE: GobdTable<Cells> = {
  file: 'audit-log.csv',
  title: 'Änderungsprotokoll',
  description: 'Alle Änderungen an Einstellungen, Schlüsseln, Nummernkreisen und Perioden.',
  keys: 1,
  columns: [
    column('version', 'Nummer', 'integer'),
    column('at', 'Zeitpunkt'),
    column('actor', 'Benutzer'),
    column('action', 'Vorgang'),
    column('details', 'Einzelheiten'),
  ],
  rowsOf: (entry) => [entry],
};
