import type { Line } from '../../domain/invoice.js';
import { formatDecimal } from '../../domain/money.js';
import { quantity, ublAmount } from '../xml/common.js';
import { group, leaf } from '../xml/xml.js';
import { at, termOf, within } from './term.js';

const term = termOf<Line>();
const GTIN = '0160';

export const LINE_TERMS = [
  // BT-127
  term((line) => line.note).is({
    cii: at('line', 'ram:IncludedNote/ram:Content'),
    ubl: at('line', 'cbc:Note'),
  }),
  // BG-32
  term((line) => line.attributes).is({
    cii: within('item', 'ram:ApplicableProductCharacteristic', ({ name, value }) => [
      leaf('ram:Description', name),
      leaf('ram:Value', value),
    ]),
    ubl: within('item', 'cac:AdditionalItemProperty', ({ name, value }) => [
      leaf('cbc:Name', name),
      leaf('cbc:Value', value),
    ]),
  }),
  // BT-156
  term((line) => line.buyerSku).is({
    label: { de: 'Ihre Art.-Nr.', en: 'Your item no.' },
    cii: at('item', 'ram:BuyerAssignedID'),
    ubl: at('item', 'cac:BuyersItemIdentification/cbc:ID'),
  }),
  // BT-157
  term((line) => line.gtin).is({
    label: { de: 'GTIN', en: 'GTIN' },
    cii: within('item', '', (id) => leaf('ram:GlobalID', id, 'schemeID', GTIN)),
    ubl: within('item', 'cac:StandardItemIdentification', (id) => leaf('cbc:ID', id, 'schemeID', GTIN)),
  }),
  // BT-158
  term((line) => line.classifications).is({
    label: { de: 'Klassifikation', en: 'Classification' },
    print: ({ scheme, id }) => `${scheme} ${id}`,
    cii: within('item', 'ram:DesignatedProductClassification', ({ scheme, id }) =>
      leaf('ram:ClassCode', id, 'listID', scheme),
    ),
    ubl: within('item', 'cac:CommodityClassification', ({ scheme, id }) =>
      leaf('cbc:ItemClassificationCode', id, 'listID', scheme),
    ),
  }),
  // BT-132
  term((line) => line.orderLine).is({
    label: { de: 'Bestellposition', en: 'Order line' },
    cii: at('price', 'ram:BuyerOrderReferencedDocument/ram:LineID'),
    ubl: at('line', 'cac:OrderLineReference/cbc:LineID'),
  }),
  // BT-128
  term((line) => line.objectReference).is({
    label: { de: 'Objekt', en: 'Object' },
    cii: at('lineSettlement', 'ram:AdditionalReferencedDocument/ram:IssuerAssignedID', leaf('ram:TypeCode', '130')),
    ubl: at('line', 'cac:DocumentReference/cbc:ID', leaf('cbc:DocumentTypeCode', '130')),
  }),
  // BT-133
  term((line) => line.accountingReference).is({
    label: { de: 'Kontierung', en: 'Cost account' },
    cii: at('lineSettlement', 'ram:ReceivableSpecifiedTradeAccountingAccount/ram:ID'),
    ubl: at('line', 'cbc:AccountingCost'),
  }),
  // BT-147 and BT-148, which are net: a price that includes VAT has its list price only on the page
  term((line) =>
    line.listPriceCents === undefined || line.listPriceCents < line.unitPriceCents || line.netUnitPrice
      ? undefined
      : { line, list: line.listPriceCents, rebate: line.listPriceCents - line.unitPriceCents },
  ).is({
    cii: within('price', 'ram:GrossPriceProductTradePrice', ({ line, list, rebate }, { currency }) => [
      leaf('ram:ChargeAmount', formatDecimal(list, currency)),
      quantity('ram:BasisQuantity', line.priceBaseQuantity, line),
      group(
        'ram:AppliedTradeAllowanceCharge',
        group('ram:ChargeIndicator', leaf('udt:Indicator', 'false')),
        leaf('ram:ActualAmount', formatDecimal(rebate, currency)),
      ),
    ]),
    ubl: within('price', 'cac:AllowanceCharge', ({ list, rebate }, { currency }) => [
      leaf('cbc:ChargeIndicator', 'false'),
      ublAmount('cbc:Amount', rebate, currency),
      ublAmount('cbc:BaseAmount', list, currency),
    ]),
  }),
];
