import type { Payment } from '../../domain/account.js';
import { kindOf } from '../../domain/document-kinds.js';
import type { Adjustment, Invoice } from '../../domain/invoice.js';
import { sumOf } from '../../domain/money.js';
import { destinationOf, supplyDateOf } from '../../domain/supply.js';
import { DOCUMENT_WORDS, METHOD_WORDS, TAX_CASE_WORDS, WRITE_OFF_WORDS } from '../tables/german-words.js';
import { codeColumn, column, type Column } from '../tables/table.js';

// The offline check derives these tables again from the hashed texts. Any change to them needs a new export format.

export type Cells = Record<string, unknown>;

export interface TableDescription {
  file: string;
  title: string;
  description: string;
  /** How many of the first columns make the primary key. */
  keys: number;
  /** Has a `Belegnummer` that always names a row of the documents' table. */
  partOfDocument?: true;
  /** `isNew` marks those that the first format lacks. */
  columns: (Column<Cells> & { isNew?: true })[];
}

export interface GobdTable<Source> extends TableDescription {
  rowsOf(source: Source): Cells[];
}

export type HashedInvoice = Invoice & { hash: string };
export type HashedPayment = Payment & { hash: string; number: string; currency: string };

const NUMBER = column('number', 'Belegnummer');
const CURRENCY = column('currency', 'Währung');
const TREATMENT = [
  codeColumn('taxCase', 'Steuerfall', TAX_CASE_WORDS),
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

const added = (...columns: Column<Cells>[]) => columns.map((one) => ({ ...one, isNew: true as const }));

function amountsOf(invoice: Invoice, groups = invoice.vatBreakdown) {
  const { sign } = kindOf(invoice);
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
    codeColumn('type', 'Belegart', DOCUMENT_WORDS),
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
    ...added(column('deductsNumbers', 'Verrechnet Anzahlungen')),
  ],
  rowsOf: (invoice) => [
    Object.assign(amountsOf(invoice), invoice.recipient, invoice, {
      supplyDate: supplyDateOf(invoice),
      destination: destinationOf(invoice),
      correctsNumber: invoice.corrects?.number,
      replacesNumber: invoice.replaces?.number,
      deductsNumbers: invoice.deducts?.map(({ number }) => number).join(', '),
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
    codeColumn('kind', 'Zeilenart', { line: 'Position', discount: 'Nachlass', charge: 'Zuschlag' }),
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
    ...added(column('purchasePriceCents', 'Einkaufspreis', 'foreignCents')),
  ],
  rowsOf(invoice) {
    const { number, currency, pricesIncludeVat, lines, discounts, charges } = invoice;
    return [
      ...lines.map((line) => ({ ...line, kind: 'line', priceBaseQuantity: line.priceBaseQuantity ?? 1 })),
      ...partsOf('discount', -1, discounts),
      ...partsOf('charge', 1, charges),
    ].map((item, index) => {
      const netCents = kindOf(invoice).sign * item.netCents;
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
    ...added(column('marginCents', 'Marge mit Umsatzsteuer', 'foreignCents')),
  ],
  rowsOf: (invoice) =>
    invoice.vatBreakdown.map((group, index) => ({
      ...group,
      ...amountsOf(invoice, [group]),
      row: index + 1,
      marginCents: group.marginCents && kindOf(invoice).sign * group.marginCents,
    })),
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
    codeColumn('method', 'Zahlungsart', METHOD_WORDS),
    column('reference', 'Referenz'),
    column('carriedOver', 'Umbuchung', 'boolean'),
    CURRENCY,
    column('amountCents', 'Betrag', 'foreignCents'),
    column('createdAt', 'Festgeschrieben'),
    column('invoiceId', 'Beleg-ID'),
    column('hash', 'Hash'),
    ...added(column('provider', 'Zahlungsanbieter'), codeColumn('reason', 'Grund der Ausbuchung', WRITE_OFF_WORDS)),
  ],
  rowsOf: (payment) => [{ ...payment }],
};

/** A table as an export of that format has it. The first had fewer columns, and the API's codes as its values. */
export function inFormat<Source>(format: number, table: GobdTable<Source>): GobdTable<Source> {
  if (format > 1) return table;
  const columns = table.columns.filter((one) => !one.isNew).map(({ german: _german, ...plain }) => plain);
  return { ...table, columns };
}
