import type { Period } from '../../domain/calendar.js';
import { kindOf } from '../../domain/document-kinds.js';
import type { Invoice, Line, TaxTreatment } from '../../domain/invoice.js';
import type { Attachment } from '../../domain/particulars.js';
import type { Breakdown } from '../../domain/tax-case.js';
import { lineDiscountReason } from '../remarks.js';
import { secondVatOf } from '../second-vat.js';
import { DOCUMENT_TERMS } from '../terms/document-terms.js';
import { Hosts } from '../terms/hosts.js';
import { LINE_TERMS } from '../terms/line-terms.js';
import { PARTY_TERMS, type Party } from '../terms/party-terms.js';
import { plainNumber } from '../wording.js';
import { BILLING_PROCESS, BusinessTerms, XRECHNUNG, type Allowance } from './business-terms.js';
import { quantity, ublAddress, ublAmount as amount, ublTaxScheme } from './common.js';
import { binary, group, leaf, xmlDocument, type Xml } from './xml.js';

const SCHEMA = 'urn:oasis:names:specification:ubl:schema:xsd';
const VAT = group('cac:TaxScheme', leaf('cbc:ID', 'VAT'));
const INVOICE = { root: 'Invoice', line: 'cac:InvoiceLine', quantity: 'cbc:InvoicedQuantity', syntax: 'ubl' } as const;
const CREDIT_NOTE = {
  root: 'CreditNote',
  line: 'cac:CreditNoteLine',
  quantity: 'cbc:CreditedQuantity',
  syntax: 'ublCreditNote',
} as const;
const schemaOf = (invoice: Invoice) => (kindOf(invoice).sign > 0 ? INVOICE : CREDIT_NOTE);

/** XRechnung as a UBL 2.1 Invoice or CreditNote. The schemas fix the order of all elements. */
export function renderUbl(invoice: Invoice): string {
  const terms = new BusinessTerms(invoice);
  const { root, syntax } = schemaOf(invoice);
  const hosts = new Hosts(syntax, DOCUMENT_TERMS, invoice, invoice);
  const { currency, totals, shipTo } = invoice;
  const secondVat = secondVatOf(invoice);
  const namespaces = {
    xmlns: `${SCHEMA}:${root}-2`,
    'xmlns:cac': `${SCHEMA}:CommonAggregateComponents-2`,
    'xmlns:cbc': `${SCHEMA}:CommonBasicComponents-2`,
  };
  const head = hosts.childrenOf(
    'root',
    leaf('cbc:CustomizationID', XRECHNUNG),
    leaf('cbc:ProfileID', BILLING_PROCESS),
    leaf('cbc:ID', invoice.number),
    leaf('cbc:IssueDate', invoice.issueDate),
    leaf('cbc:DueDate', terms.dueDate),
    leaf(`cbc:${root}TypeCode`, terms.typeCode),
    // UBL reads the first #ABC# in a note as its subject. Always writing one keeps a user's own # from counting.
    terms.notes.map(({ subject, text }) => leaf('cbc:Note', `#${subject}#${text}`)),
    leaf('cbc:DocumentCurrencyCode', currency),
    leaf('cbc:TaxCurrencyCode', secondVat?.currency),
    leaf('cbc:BuyerReference', invoice.buyerReference),
    period(invoice.servicePeriod),
    hosts.group('order', 'cac:OrderReference', leaf('cbc:ID', invoice.orderReference)),
    terms.precedingInvoices.map(({ number, issueDate }) =>
      group(
        'cac:BillingReference',
        group('cac:InvoiceDocumentReference', leaf('cbc:ID', number), leaf('cbc:IssueDate', issueDate)),
      ),
    ),
    invoice.attachments?.map(supportingDocument),
    group('cac:AccountingSupplierParty', party(terms.seller, invoice)),
    group('cac:AccountingCustomerParty', party(terms.buyer, invoice)),
  );
  return xmlDocument(
    root,
    namespaces,
    head,
    group(
      'cac:Delivery',
      leaf('cbc:ActualDeliveryDate', invoice.deliveryDate),
      hosts.group('shipTo', 'cac:DeliveryLocation', shipTo && ublAddress('cac:Address', shipTo)),
      group('cac:DeliveryParty', group('cac:PartyName', leaf('cbc:Name', shipTo?.name))),
    ),
    terms.paymentMeans.map(({ code, text, iban, accountName, bic }, index) =>
      hosts.group(
        'means',
        'cac:PaymentMeans',
        // UBL-SR-46 allows the text only once.
        leaf('cbc:PaymentMeansCode', code, 'name', index === 0 ? text : undefined),
        leaf('cbc:PaymentID', invoice.paymentReference ?? invoice.number),
        group(
          'cac:PayeeFinancialAccount',
          leaf('cbc:ID', iban),
          leaf('cbc:Name', accountName),
          group('cac:FinancialInstitutionBranch', leaf('cbc:ID', bic)),
        ),
      ),
    ),
    group('cac:PaymentTerms', leaf('cbc:Note', terms.paymentTerms)),
    terms.allowances.map((part) => allowance(part, currency, tax('cac:TaxCategory', part, terms))),
    group(
      'cac:TaxTotal',
      amount('cbc:TaxAmount', totals.vatCents, currency),
      terms.breakdown.map((rate) => breakdown(rate, currency)),
    ),
    secondVat && group('cac:TaxTotal', amount('cbc:TaxAmount', secondVat.cents, secondVat.currency)),
    monetaryTotal(invoice, terms),
    invoice.lines.map((line, index) => lineItem(invoice, line, index, terms)),
  );
}

function lineItem(invoice: Invoice, line: Line, index: number, terms: BusinessTerms): Xml {
  const { currency } = invoice;
  const schema = schemaOf(invoice);
  const hosts = new Hosts(schema.syntax, LINE_TERMS, line, invoice);
  const netCents = line.netDiscountCents ?? line.discountCents;
  return hosts.group(
    'line',
    schema.line,
    leaf('cbc:ID', line.id ?? String(index + 1)),
    quantity(schema.quantity, line.quantity, line),
    amount('cbc:LineExtensionAmount', line.netCents, currency),
    period(line.servicePeriod),
    netCents !== undefined && allowance({ netCents, reason: lineDiscountReason(line, terms.wording) }, currency),
    hosts.group(
      'item',
      'cac:Item',
      leaf('cbc:Description', line.description),
      leaf('cbc:Name', line.name),
      group('cac:SellersItemIdentification', leaf('cbc:ID', line.sku)),
      tax('cac:ClassifiedTaxCategory', line, terms),
    ),
    hosts.group(
      'price',
      'cac:Price',
      leaf('cbc:PriceAmount', terms.netPrice(line), 'currencyID', currency),
      quantity('cbc:BaseQuantity', line.priceBaseQuantity, line),
    ),
  );
}

function party(party: Party, invoice: Invoice): Xml {
  const hosts = new Hosts('ubl', PARTY_TERMS, party, invoice);
  const { contact, endpoint } = party;
  return hosts.group(
    'party',
    'cac:Party',
    leaf('cbc:EndpointID', endpoint?.id, 'schemeID', endpoint?.scheme),
    ublAddress('cac:PostalAddress', party),
    ublTaxScheme(party.vatId, 'VAT'),
    ublTaxScheme(party.taxNumber, 'FC'),
    hosts.group(
      'legalEntity',
      'cac:PartyLegalEntity',
      leaf('cbc:RegistrationName', party.name),
      leaf('cbc:CompanyLegalForm', party.legalNotice),
    ),
    group(
      'cac:Contact',
      leaf('cbc:Name', contact?.name),
      leaf('cbc:Telephone', contact?.phone),
      leaf('cbc:ElectronicMail', contact?.email),
    ),
  );
}

function supportingDocument(attachment: Attachment): Xml {
  const { fileName, id = fileName, url, description } = attachment;
  return group(
    'cac:AdditionalDocumentReference',
    leaf('cbc:ID', id),
    leaf('cbc:DocumentDescription', description),
    group(
      'cac:Attachment',
      binary('cbc:EmbeddedDocumentBinaryObject', attachment),
      group('cac:ExternalReference', leaf('cbc:URI', url)),
    ),
  );
}

function breakdown(rate: Breakdown, currency: string): Xml {
  return group(
    'cac:TaxSubtotal',
    amount('cbc:TaxableAmount', rate.netCents, currency),
    amount('cbc:TaxAmount', rate.vatCents, currency),
    group(
      'cac:TaxCategory',
      leaf('cbc:ID', rate.vatCategory),
      leaf('cbc:Percent', plainNumber(rate.vatRatePercent)),
      leaf('cbc:TaxExemptionReasonCode', rate.exemptionCode),
      leaf('cbc:TaxExemptionReason', rate.legalText),
      VAT,
    ),
  );
}

function monetaryTotal({ totals, currency }: Invoice, { sums }: BusinessTerms): Xml {
  return group(
    'cac:LegalMonetaryTotal',
    amount('cbc:LineExtensionAmount', sums.lines, currency),
    amount('cbc:TaxExclusiveAmount', totals.netCents, currency),
    amount('cbc:TaxInclusiveAmount', totals.grossCents, currency),
    amount('cbc:AllowanceTotalAmount', sums.discounts, currency),
    amount('cbc:ChargeTotalAmount', sums.charges, currency),
    amount('cbc:PrepaidAmount', totals.paidCents, currency),
    amount('cbc:PayableAmount', totals.dueCents, currency),
  );
}

function allowance(part: Allowance, currency: string, category?: Xml): Xml {
  return group(
    'cac:AllowanceCharge',
    leaf('cbc:ChargeIndicator', String(part.isCharge ?? false)),
    leaf('cbc:AllowanceChargeReasonCode', part.reasonCode),
    leaf('cbc:AllowanceChargeReason', part.reason),
    leaf('cbc:MultiplierFactorNumeric', part.percent),
    amount('cbc:Amount', part.netCents, currency),
    amount('cbc:BaseAmount', part.baseCents, currency),
    category,
  );
}

function tax(name: string, treatment: TaxTreatment, terms: BusinessTerms): Xml {
  return group(name, leaf('cbc:ID', treatment.vatCategory), leaf('cbc:Percent', terms.rate(treatment)), VAT);
}

function period(days?: Period): Xml {
  return group('cac:InvoicePeriod', leaf('cbc:StartDate', days?.from), leaf('cbc:EndDate', days?.to));
}
