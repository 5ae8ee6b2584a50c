import type { Day, Period } from '../../domain/calendar.js';
import type { Invoice, Line, TaxTreatment, VatGroup } from '../../domain/invoice.js';
import { formatDecimal } from '../../domain/money.js';
import type { Address } from '../../domain/party.js';
import { lineDiscountReason } from '../remarks.js';
import { plainNumber } from '../wording.js';
import { BILLING_PROCESS, BusinessTerms, EN_16931, XRECHNUNG, type Party } from './business-terms.js';
import { empty, group, leaf, xmlDocument, type Xml } from './xml.js';

const STANDARD = 'urn:un:unece:uncefact:data:standard';
const NAMESPACES = {
  'xmlns:rsm': `${STANDARD}:CrossIndustryInvoice:100`,
  'xmlns:ram': `${STANDARD}:ReusableAggregateBusinessInformationEntity:100`,
  'xmlns:qdt': `${STANDARD}:QualifiedDataType:100`,
  'xmlns:udt': `${STANDARD}:UnqualifiedDataType:100`,
};
const VAT = leaf('ram:TypeCode', 'VAT');

/** UN/CEFACT Cross Industry Invoice. The schema fixes the order of all elements. */
export function renderCii(invoice: Invoice, profile: 'zugferd' | 'xrechnung'): string {
  const terms = new BusinessTerms(invoice);
  const isXRechnung = profile === 'xrechnung';
  return xmlDocument(
    'rsm:CrossIndustryInvoice',
    NAMESPACES,
    group(
      'rsm:ExchangedDocumentContext',
      isXRechnung && group('ram:BusinessProcessSpecifiedDocumentContextParameter', leaf('ram:ID', BILLING_PROCESS)),
      group('ram:GuidelineSpecifiedDocumentContextParameter', leaf('ram:ID', isXRechnung ? XRECHNUNG : EN_16931)),
    ),
    group(
      'rsm:ExchangedDocument',
      leaf('ram:ID', invoice.number),
      leaf('ram:TypeCode', terms.typeCode),
      date('ram:IssueDateTime', invoice.issueDate),
      terms.notes.map(({ subject, text }) =>
        group('ram:IncludedNote', leaf('ram:Content', text), leaf('ram:SubjectCode', subject)),
      ),
    ),
    group(
      'rsm:SupplyChainTradeTransaction',
      invoice.lines.map((line, index) => lineItem(line, index, terms)),
      group(
        'ram:ApplicableHeaderTradeAgreement',
        leaf('ram:BuyerReference', invoice.buyerReference),
        party('ram:SellerTradeParty', terms.seller),
        party('ram:BuyerTradeParty', terms.buyer),
        group('ram:BuyerOrderReferencedDocument', leaf('ram:IssuerAssignedID', invoice.orderReference)),
      ),
      delivery(invoice),
      settlement(invoice, terms),
    ),
  );
}

function lineItem(line: Line, index: number, terms: BusinessTerms): Xml {
  const quantity = (name: string, value: number) => leaf(name, plainNumber(value), 'unitCode', line.unitCode);
  const discount = line.netDiscountCents ?? line.discountCents;
  return group(
    'ram:IncludedSupplyChainTradeLineItem',
    group('ram:AssociatedDocumentLineDocument', leaf('ram:LineID', String(index + 1))),
    group(
      'ram:SpecifiedTradeProduct',
      leaf('ram:SellerAssignedID', line.sku),
      leaf('ram:Name', line.name),
      leaf('ram:Description', line.description),
    ),
    group(
      'ram:SpecifiedLineTradeAgreement',
      group(
        'ram:NetPriceProductTradePrice',
        leaf('ram:ChargeAmount', terms.netPrice(line)),
        line.priceBaseQuantity !== undefined && quantity('ram:BasisQuantity', line.priceBaseQuantity),
      ),
    ),
    group('ram:SpecifiedLineTradeDelivery', quantity('ram:BilledQuantity', line.quantity)),
    group(
      'ram:SpecifiedLineTradeSettlement',
      tax('ram:ApplicableTradeTax', line, terms),
      period(line.servicePeriod),
      discount !== undefined && allowance(false, terms.amount(discount), lineDiscountReason(line, terms.wording)),
      group(
        'ram:SpecifiedTradeSettlementLineMonetarySummation',
        leaf('ram:LineTotalAmount', terms.amount(line.netCents)),
      ),
    ),
  );
}

function party(name: string, party: Party): Xml {
  const { contact } = party;
  return group(
    name,
    leaf('ram:ID', party.id),
    leaf('ram:Name', party.name),
    group(
      'ram:DefinedTradeContact',
      leaf('ram:PersonName', contact?.name),
      group('ram:TelephoneUniversalCommunication', leaf('ram:CompleteNumber', contact?.phone)),
      group('ram:EmailURIUniversalCommunication', leaf('ram:URIID', contact?.email)),
    ),
    postalAddress(party),
    group('ram:URIUniversalCommunication', leaf('ram:URIID', party.email, 'schemeID', 'EM')),
    group('ram:SpecifiedTaxRegistration', leaf('ram:ID', party.vatId, 'schemeID', 'VA')),
    group('ram:SpecifiedTaxRegistration', leaf('ram:ID', party.taxNumber, 'schemeID', 'FC')),
  );
}

function postalAddress(address: Address): Xml {
  return group(
    'ram:PostalTradeAddress',
    leaf('ram:PostcodeCode', address.postcode),
    leaf('ram:LineOne', address.street),
    leaf('ram:LineTwo', address.street2),
    leaf('ram:CityName', address.city),
    leaf('ram:CountryID', address.country),
  );
}

function delivery({ deliveryDate, shipTo }: Invoice): Xml {
  const name = 'ram:ApplicableHeaderTradeDelivery';
  if (!deliveryDate && !shipTo) return empty(name);
  return group(
    name,
    shipTo && group('ram:ShipToTradeParty', leaf('ram:Name', shipTo.name), postalAddress(shipTo)),
    group('ram:ActualDeliverySupplyChainEvent', date('ram:OccurrenceDateTime', deliveryDate)),
  );
}

function settlement(invoice: Invoice, terms: BusinessTerms): Xml {
  const means = terms.paymentMeans;
  const preceding = invoice.corrects ?? invoice.replaces;
  return group(
    'ram:ApplicableHeaderTradeSettlement',
    leaf('ram:PaymentReference', invoice.number),
    invoice.totals.vatEurCents !== undefined && leaf('ram:TaxCurrencyCode', 'EUR'),
    leaf('ram:InvoiceCurrencyCode', invoice.currency),
    group(
      'ram:SpecifiedTradeSettlementPaymentMeans',
      leaf('ram:TypeCode', means.code),
      group('ram:PayeePartyCreditorFinancialAccount', leaf('ram:IBANID', means.iban)),
      group('ram:PayeeSpecifiedCreditorFinancialInstitution', leaf('ram:BICID', means.bic)),
    ),
    invoice.vatBreakdown.map((vatGroup) => breakdown(vatGroup, terms)),
    period(invoice.servicePeriod),
    terms.allowances.map((part) =>
      allowance(part.isCharge, terms.amount(part.netCents), part.reason, tax('ram:CategoryTradeTax', part, terms)),
    ),
    group(
      'ram:SpecifiedTradePaymentTerms',
      leaf('ram:Description', terms.paymentTerms),
      date('ram:DueDateDateTime', terms.dueDate),
    ),
    summation(invoice, terms),
    group(
      'ram:InvoiceReferencedDocument',
      leaf('ram:IssuerAssignedID', preceding?.number),
      date('ram:FormattedIssueDateTime', preceding?.issueDate, 'qdt:DateTimeString'),
    ),
  );
}

function breakdown(vatGroup: VatGroup, terms: BusinessTerms): Xml {
  const exemption = terms.exemption(vatGroup);
  return group(
    'ram:ApplicableTradeTax',
    leaf('ram:CalculatedAmount', terms.amount(vatGroup.vatCents)),
    VAT,
    leaf('ram:ExemptionReason', exemption.reason),
    leaf('ram:BasisAmount', terms.amount(vatGroup.netCents)),
    leaf('ram:CategoryCode', vatGroup.vatCategory),
    leaf('ram:ExemptionReasonCode', exemption.code),
    leaf('ram:RateApplicablePercent', plainNumber(vatGroup.vatRatePercent)),
  );
}

function summation({ totals, currency }: Invoice, terms: BusinessTerms): Xml {
  const { sums } = terms;
  const amount = (name: string, cents?: number) => cents !== undefined && leaf(name, terms.amount(cents));
  const vat = (cents: number, unit: string) =>
    leaf('ram:TaxTotalAmount', formatDecimal(cents, unit), 'currencyID', unit);
  return group(
    'ram:SpecifiedTradeSettlementHeaderMonetarySummation',
    amount('ram:LineTotalAmount', sums.lines),
    amount('ram:ChargeTotalAmount', sums.charges),
    amount('ram:AllowanceTotalAmount', sums.discounts),
    amount('ram:TaxBasisTotalAmount', totals.netCents),
    vat(totals.vatCents, currency),
    totals.vatEurCents !== undefined && vat(totals.vatEurCents, 'EUR'),
    amount('ram:GrandTotalAmount', totals.grossCents),
    amount('ram:TotalPrepaidAmount', totals.paidCents),
    amount('ram:DuePayableAmount', totals.dueCents),
  );
}

function allowance(isCharge: boolean, amount: string, reason: string, category?: Xml): Xml {
  return group(
    'ram:SpecifiedTradeAllowanceCharge',
    group('ram:ChargeIndicator', leaf('udt:Indicator', String(isCharge))),
    leaf('ram:ActualAmount', amount),
    leaf('ram:Reason', reason),
    category,
  );
}

function tax(name: string, treatment: TaxTreatment, terms: BusinessTerms): Xml {
  const category = leaf('ram:CategoryCode', treatment.vatCategory);
  return group(name, VAT, category, leaf('ram:RateApplicablePercent', terms.rate(treatment)));
}

function period(days?: Period): Xml | undefined {
  if (!days) return undefined;
  return group('ram:BillingSpecifiedPeriod', date('ram:StartDateTime', days.from), date('ram:EndDateTime', days.to));
}

function date(name: string, day: Day | undefined, type = 'udt:DateTimeString'): Xml {
  return group(name, leaf(type, day?.replaceAll('-', ''), 'format', '102'));
}
