import { XMLParser } from 'fast-xml-parser';
import { describe, expect, test } from 'vitest';
import { XML_FORMATS } from '../../dist/src/documents/file-format.js';
import { corpus } from './corpus.js';
import {
  DIRECT_DEBIT,
  everyParticular,
  fileOf,
  HOSTILE_TEXT,
  invoice,
  line,
  SHOWCASE,
  TAX_CASE_REQUESTS,
  TIME_SHEET,
} from './samples.js';

const parser = new XMLParser({ removeNSPrefix: true, parseTagValue: false, trimValues: false });
const xml = (document, format) => String(fileOf(document, format));
const list = (value) => [value ?? []].flat();
/** Only the currency's own number of decimals gives the stored amount back. */
const cents = (text) => (text === undefined ? undefined : Number(text.replace('.', '')));

function readCii(text) {
  const { ExchangedDocument: head, SupplyChainTradeTransaction: trade } = parser.parse(text).CrossIndustryInvoice;
  const settlement = trade.ApplicableHeaderTradeSettlement;
  const sums = settlement.SpecifiedTradeSettlementHeaderMonetarySummation;
  const [vat, vatEur] = list(sums.TaxTotalAmount);
  return {
    head: [
      head.ID,
      head.TypeCode,
      settlement.InvoiceCurrencyCode,
      settlement.InvoiceReferencedDocument?.IssuerAssignedID,
    ],
    totals: [
      sums.TaxBasisTotalAmount,
      vat,
      sums.GrandTotalAmount,
      sums.TotalPrepaidAmount,
      sums.DuePayableAmount,
      vatEur,
    ].map(cents),
    vat: list(settlement.ApplicableTradeTax).map((tax) => [
      tax.CategoryCode,
      Number(tax.RateApplicablePercent),
      cents(tax.BasisAmount),
      cents(tax.CalculatedAmount),
    ]),
    adjustments: list(settlement.SpecifiedTradeAllowanceCharge).map((part) => [
      part.ChargeIndicator.Indicator,
      cents(part.ActualAmount),
    ]),
    lines: list(trade.IncludedSupplyChainTradeLineItem).map((item) => [
      item.SpecifiedTradeProduct.Name,
      item.SpecifiedTradeProduct.Description,
      Number(item.SpecifiedLineTradeDelivery.BilledQuantity),
      cents(item.SpecifiedLineTradeSettlement.SpecifiedTradeSettlementLineMonetarySummation.LineTotalAmount),
    ]),
  };
}

function readUbl(text) {
  const { Invoice, CreditNote } = parser.parse(text);
  const root = Invoice ?? CreditNote;
  const sums = root.LegalMonetaryTotal;
  const [vat, vatEur] = list(root.TaxTotal);
  return {
    head: [
      root.ID,
      Invoice?.InvoiceTypeCode ?? CreditNote.CreditNoteTypeCode,
      root.DocumentCurrencyCode,
      list(root.BillingReference)[0]?.InvoiceDocumentReference.ID,
    ],
    totals: [
      sums.TaxExclusiveAmount,
      vat.TaxAmount,
      sums.TaxInclusiveAmount,
      sums.PrepaidAmount,
      sums.PayableAmount,
      vatEur?.TaxAmount,
    ].map(cents),
    vat: list(vat.TaxSubtotal).map((tax) => [
      tax.TaxCategory.ID,
      Number(tax.TaxCategory.Percent),
      cents(tax.TaxableAmount),
      cents(tax.TaxAmount),
    ]),
    adjustments: list(root.AllowanceCharge).map((part) => [part.ChargeIndicator, cents(part.Amount)]),
    lines: list(root.InvoiceLine ?? root.CreditNoteLine).map((item) => [
      item.Item.Name,
      item.Item.Description,
      Number(item.InvoicedQuantity ?? item.CreditedQuantity),
      cents(item.LineExtensionAmount),
    ]),
  };
}

const TYPE_CODES = { invoice: '380', downPayment: '326', cancellation: '381', creditNote: '381' };

function stored(document) {
  const { number, type, currency, totals, vatBreakdown, discounts, charges, lines, vatCurrency } = document;
  const preceding = document.corrects ?? document.replaces ?? document.precedingInvoice ?? document.deducts?.[0];
  const rates = Map.groupBy(vatBreakdown, (group) => group.vatCategory + group.vatRatePercent).values();
  const sum = (groups, field) => groups.reduce((cents, group) => cents + group[field], 0);
  const parts = (adjustments, isCharge) =>
    adjustments.flatMap(({ parts }) => parts.map((part) => [isCharge, part.netCents]));
  return {
    head: [number, TYPE_CODES[type], currency, preceding?.number],
    totals: [
      totals.netCents,
      totals.vatCents,
      totals.grossCents,
      totals.paidCents,
      totals.dueCents,
      vatCurrency ? Math.round(totals.vatCents * vatCurrency.exchangeRate) : totals.vatEurCents,
    ],
    vat: [...rates].map((all) => [
      all[0].vatCategory,
      all[0].vatRatePercent,
      sum(all, 'netCents'),
      sum(all, 'vatCents'),
    ]),
    adjustments: [...parts(discounts, 'false'), ...parts(charges, 'true')],
    lines: lines.map(({ name, description, quantity, netCents }) => [name, description, quantity, netCents]),
  };
}

describe.each(XML_FORMATS)('%s', (format) => {
  test('holds exactly the stored amounts and texts', () => {
    const read = format === 'xrechnung-ubl' ? readUbl : readCii;
    for (const [name, document] of corpus()) expect(read(xml(document, format)), name).toEqual(stored(document));
  });

  test('keeps markup in a text as text', () => {
    const escaped = HOSTILE_TEXT.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
    expect(xml(SHOWCASE['hostile-text'](), format)).toContain(`Name>${escaped.replaceAll('"', '&quot;')}</`);
  });

  test('replaces what XML cannot hold', () => {
    expect(xml(invoice({ lines: [line({ name: 'a\uFFFFb\u0000c\uD800d' })] }), format)).toContain('>a�b�c�d<');
  });

  test('says when it is a test', () => {
    expect(xml(invoice({ sandbox: true }), format)).toContain('TESTDOKUMENT');
    expect(xml(invoice(), format)).not.toContain('TESTDOKUMENT');
  });

  test('names the account and the cash discount only while an amount is open', () => {
    const terms = { dueDate: '2026-06-01', cashDiscount: { days: 14, percent: 2.5 } };
    const open = xml(invoice(terms), format);
    expect(open).toContain('\n#SKONTO#TAGE=14#PROZENT=2.50#\n<');
    expect(open).toContain('>DE02120300000000202051<');
    const paid = xml(invoice({ ...terms, payments: [{ amountCents: 5950, method: 'card' }] }), format);
    expect(paid).not.toMatch(/SKONTO|DE0212030|DueDate|Zahlbar/);
    expect(paid).toContain('Code>68<');
  });

  test('holds every particular that was given', () => {
    const given = [];
    const text = xml(invoice(everyParticular((name) => `${name}-${given.push(name)}.`)), format);
    expect(given.length).toBeGreaterThan(35);
    expect(given.filter((name, index) => !text.includes(`${name}-${index + 1}.`))).toEqual([]);
    expect(text).toContain(`filename="Übersicht &quot;Mai&quot;.csv">${TIME_SHEET.toString('base64')}<`);
  });

  test('never holds a purchase price or a margin', () => {
    expect(xml(invoice(TAX_CASE_REQUESTS.margin), format)).not.toMatch(/38\.?17|114\.?51|35\.?49/);
  });

  test('names the mandate of a direct debit, and no account to pay to', () => {
    const text = xml(SHOWCASE['direct-debit'](), format);
    for (const value of ['59', 'M-1001', 'DE98ZZZ09999999999', DIRECT_DEBIT.iban]) expect(text).toContain(`>${value}<`);
    expect(text).not.toContain('DE0212030');
  });

  test('writes Kosovo as EN 16931 does, also before a tax number', () => {
    expect(xml(SHOWCASE.kosovo(), format)).toMatch(/>1A<[^]*>1A330012345</);
  });

  test('says from 2028 that a seller is on the cash basis', () => {
    expect(xml(SHOWCASE['cash-basis'](), format)).toContain('Versteuerung nach vereinnahmten Entgelten');
  });

  test.each([
    ['margin', 'VATEX-EU-F'],
    ['zeroRated', 'Nullsteuersatz nach § 12 Abs. 3 UStG'],
    ['intraEuGoods', 'VATEX-EU-IC'],
    ['euService', 'Steuerschuldnerschaft des Leistungsempfängers'],
    ['export', 'VATEX-EU-G'],
    ['smallBusiness', 'Kleinunternehmer nach § 19 UStG'],
    ['exempt', 'Steuerfrei nach § 4 Nr. 21 UStG'],
  ])('says why %s has no VAT', (taxCase, reason) => {
    expect(xml(invoice(TAX_CASE_REQUESTS[taxCase]), format)).toContain(reason);
  });
});

test('a small-amount invoice without a recipient names one all the same', () => {
  expect(xml(SHOWCASE['small-amount'](), 'zugferd')).toContain('<ram:Name>Endkunde</ram:Name>');
});
