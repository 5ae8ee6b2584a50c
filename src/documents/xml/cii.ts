import type { Period } from '../../domain/calendar.js';
import type { Draft, Invoice, Line, TaxTreatment } from '../../domain/invoice.js';
import { formatDecimal } from '../../domain/money.js';
import type { Attachment } from '../../domain/particulars.js';
import type { Breakdown } from '../../domain/tax-case.js';
import { lineDiscountReason } from '../remarks.js';
import { secondVatOf } from '../second-vat.js';
import { DOCUMENT_TERMS } from '../terms/document-terms.js';
import { Hosts } from '../terms/hosts.js';
import { LINE_TERMS } from '../terms/line-terms.js';
import { PARTY_TERMS, type Party } from '../terms/party-terms.js';
import { plainNumber } from '../wording.js';
import { BILLING_PROCESS, BusinessTerms, EN_16931, XRECHNUNG, type Allowance } from './business-terms.js';
import { ciiAddress, ciiDate as date, quantity } from './common.js';
import { binary, group, leaf, xmlDocument, type Child, type Xml } from './xml.js';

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
  const hosts = new Hosts('cii', DOCUMENT_TERMS, invoice, invoice);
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
      invoice.lines.map((line, index) => lineItem(invoice, line, index, terms)),
      hosts.group(
        'agreement',
        'ram:ApplicableHeaderTradeAgreement',
        leaf('ram:BuyerReference', invoice.buyerReference),
        party('ram:SellerTradeParty', terms.seller, invoice),
        party('ram:BuyerTradeParty', terms.buyer, invoice),
        group('ram:BuyerOrderReferencedDocument', leaf('ram:IssuerAssignedID', invoice.orderReference)),
        invoice.attachments?.map(supportingDocument),
      ),
      delivery(invoice, terms, hosts),
      settlement(invoice, terms, hosts),
    ),
  );
}

function lineItem(invoice: Invoice, line: Line, index: number, terms: BusinessTerms): Xml {
  const hosts = new Hosts('cii', LINE_TERMS, line, invoice);
  const netCents = line.netDiscountCents ?? line.discountCents;
  return group(
    'ram:IncludedSupplyChainTradeLineItem',
    hosts.group('line', 'ram:AssociatedDocumentLineDocument', leaf('ram:LineID', line.id ?? String(index + 1))),
    hosts.group(
      'item',
      'ram:SpecifiedTradeProduct',
      leaf('ram:SellerAssignedID', line.sku),
      leaf('ram:Name', line.name),
      leaf('ram:Description', line.description),
    ),
    hosts.group(
      'price',
      'ram:SpecifiedLineTradeAgreement',
      group(
        'ram:NetPriceProductTradePrice',
        leaf('ram:ChargeAmount', terms.netPrice(line)),
        quantity('ram:BasisQuantity', line.priceBaseQuantity, line),
      ),
    ),
    group('ram:SpecifiedLineTradeDelivery', quantity('ram:BilledQuantity', line.quantity, line)),
    hosts.group(
      'lineSettlement',
      'ram:SpecifiedLineTradeSettlement',
      tax('ram:ApplicableTradeTax', line, terms),
      period(line.servicePeriod),
      netCents !== undefined && allowance({ netCents, reason: lineDiscountReason(line, terms.wording) }, terms),
      group(
        'ram:SpecifiedTradeSettlementLineMonetarySummation',
        leaf('ram:LineTotalAmount', terms.amount(line.netCents)),
      ),
    ),
  );
}

function party(name: string, party: Party, invoice: Invoice): Xml {
  const hosts = new Hosts('cii', PARTY_TERMS, party, invoice);
  const { contact, endpoint } = party;
  return hosts.group(
    'party',
    name,
    leaf('ram:Name', party.name),
    leaf('ram:Description', party.legalNotice),
    hosts.group('legalEntity', 'ram:SpecifiedLegalOrganization'),
    group(
      'ram:DefinedTradeContact',
      leaf('ram:PersonName', contact?.name),
      group('ram:TelephoneUniversalCommunication', leaf('ram:CompleteNumber', contact?.phone)),
      group('ram:EmailURIUniversalCommunication', leaf('ram:URIID', contact?.email)),
    ),
    ciiAddress(party),
    group('ram:URIUniversalCommunication', leaf('ram:URIID', endpoint?.id, 'schemeID', endpoint?.scheme)),
    group('ram:SpecifiedTaxRegistration', leaf('ram:ID', party.vatId, 'schemeID', 'VA')),
    group('ram:SpecifiedTaxRegistration', leaf('ram:ID', party.taxNumber, 'schemeID', 'FC')),
  );
}

function supportingDocument(attachment: Attachment): Xml {
  const { fileName, id = fileName, url, description } = attachment;
  return group(
    'ram:AdditionalReferencedDocument',
    leaf('ram:IssuerAssignedID', id),
    leaf('ram:URIID', url),
    leaf('ram:TypeCode', '916'),
    leaf('ram:Name', description),
    binary('ram:AttachmentBinaryObject', attachment),
  );
}

function delivery({ deliveryDate, shipTo }: Invoice, terms: BusinessTerms, hosts: Hosts<Draft>): Xml {
  // The schema demands this element, and Factur-X's rules forbid an empty one. So it can say that the buyer receives.
  const name = shipTo || deliveryDate ? shipTo?.name : terms.buyer.name;
  return hosts.group(
    'delivery',
    'ram:ApplicableHeaderTradeDelivery',
    hosts.group('shipTo', 'ram:ShipToTradeParty', leaf('ram:Name', name), shipTo && ciiAddress(shipTo)),
    group('ram:ActualDeliverySupplyChainEvent', date('ram:OccurrenceDateTime', deliveryDate)),
  );
}

function settlement(invoice: Invoice, terms: BusinessTerms, hosts: Hosts<Draft>): Xml {
  const [preceding] = terms.precedingInvoices;
  return hosts.group(
    'settlement',
    'ram:ApplicableHeaderTradeSettlement',
    leaf('ram:PaymentReference', invoice.paymentReference ?? invoice.number),
    leaf('ram:TaxCurrencyCode', secondVatOf(invoice)?.currency),
    leaf('ram:InvoiceCurrencyCode', invoice.currency),
    terms.paymentMeans.map(({ code, text, iban, accountName, bic }) =>
      hosts.group(
        'means',
        'ram:SpecifiedTradeSettlementPaymentMeans',
        leaf('ram:TypeCode', code),
        leaf('ram:Information', text),
        group('ram:PayeePartyCreditorFinancialAccount', leaf('ram:IBANID', iban), leaf('ram:AccountName', accountName)),
        group('ram:PayeeSpecifiedCreditorFinancialInstitution', leaf('ram:BICID', bic)),
      ),
    ),
    terms.breakdown.map((rate, index) => {
      const children = breakdown(rate, terms);
      return group('ram:ApplicableTradeTax', index === 0 ? hosts.childrenOf('firstTax', children) : children);
    }),
    period(invoice.servicePeriod),
    terms.allowances.map((part) => allowance(part, terms, tax('ram:CategoryTradeTax', part, terms))),
    hosts.group(
      'terms',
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

function breakdown(rate: Breakdown, terms: BusinessTerms): Child {
  return [
    leaf('ram:CalculatedAmount', terms.amount(rate.vatCents)),
    VAT,
    leaf('ram:ExemptionReason', rate.legalText),
    leaf('ram:BasisAmount', terms.amount(rate.netCents)),
    leaf('ram:CategoryCode', rate.vatCategory),
    leaf('ram:ExemptionReasonCode', rate.exemptionCode),
    leaf('ram:RateApplicablePercent', plainNumber(rate.vatRatePercent)),
  ];
}

function summation(invoice: Invoice, terms: BusinessTerms): Xml {
  const { totals, currency } = invoice;
  const { sums } = terms;
  const secondVat = secondVatOf(invoice);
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
    secondVat && vat(secondVat.cents, secondVat.currency),
    amount('ram:GrandTotalAmount', totals.grossCents),
    amount('ram:TotalPrepaidAmount', totals.paidCents),
    amount('ram:DuePayableAmount', totals.dueCents),
  );
}

function allowance(part: Allowance, terms: BusinessTerms, category?: Xml): Xml {
  return group(
    'ram:SpecifiedTradeAllowanceCharge',
    group('ram:ChargeIndicator', leaf('udt:Indicator', String(part.isCharge ?? false))),
    leaf('ram:CalculationPercent', part.percent),
    part.baseCents !== undefined && leaf('ram:BasisAmount', terms.amount(part.baseCents)),
    leaf('ram:ActualAmount', terms.amount(part.netCents)),
    leaf('ram:ReasonCode', part.reasonCode),
    leaf('ram:Reason', part.reason),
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
