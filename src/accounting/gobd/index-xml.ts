import type { Period } from '../../domain/calendar.js';
import type { Seller } from '../../domain/party.js';
import { germanDate } from '../tables/german-text.js';
import type { ColumnType } from '../tables/table.js';
import { toXml } from '../tables/xml.js';
import { DOCUMENT_TABLES, PAYMENT_TABLE, type TableDescription } from './gobd-tables.js';
import { RECORD_TABLES } from './record-tables.js';

const DOCTYPE = '<!DOCTYPE DataSet SYSTEM "gdpdu-01-03-2019.dtd">\n';
const DATE_FORMAT = 'DD.MM.YYYY';

const TYPES: Record<ColumnType, object> = {
  text: { AlphaNumeric: '' },
  boolean: { AlphaNumeric: '' },
  integer: { Numeric: '' },
  cents: { Numeric: { Accuracy: 2 } },
  foreignCents: { Numeric: { Accuracy: 4 } },
  decimal: { Numeric: { Accuracy: 6 } },
  date: { Date: { Format: DATE_FORMAT } },
};

function describe(table: TableDescription, { from, to }: Period) {
  const columns = table.columns.map(({ title, type }) => ({ Name: title, ...TYPES[type] }));
  return {
    URL: table.file,
    Name: table.title,
    Description: table.description,
    Validity: { Range: { From: germanDate(from), To: germanDate(to) }, Format: DATE_FORMAT },
    UTF8: '',
    DecimalSymbol: ',',
    DigitGroupingSymbol: '.',
    // The first line holds the headings.
    Range: { From: 2 },
    // Records end in CR LF, which is the standard's default.
    VariableLength: {
      ColumnDelimiter: ';',
      TextEncapsulator: '"',
      VariablePrimaryKey: columns.slice(0, table.keys),
      VariableColumn: columns.slice(table.keys),
      ForeignKey: table.partOfDocument && { Name: 'Belegnummer', References: 'Belege' },
    },
  };
}

/** The description by which the tax office's software reads the tables. */
export function indexXml(seller: Seller, period: Period, sandbox: boolean): string {
  const DataSet = {
    Version: '1.0',
    DataSupplier: {
      Name: seller.name,
      Location: seller.city,
      Comment: sandbox ? 'Testdaten, keine echten Rechnungen' : 'Datenüberlassung nach § 147 Abs. 6 AO',
    },
    Media: {
      Name: 'Ausgangsrechnungen',
      Table: [...DOCUMENT_TABLES, PAYMENT_TABLE, ...RECORD_TABLES].map((table) => describe(table, period)),
    },
  };
  return toXml({ DataSet }, DOCTYPE);
}
