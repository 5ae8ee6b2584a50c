import type { Period } from '../../domain/calendar.js';
import type { Invoice, Line, TaxTreatment, VatGroup } from '../../domain/invoice.js';
import { formatDecimal } from '../../domain/money.js';
import type { Address } from '../../domain/party.js';
import { lineDiscountReason } from '../remarks.js';
import { plainNumber } from '../wording.js';
import { BILLING_PROCESS, BusinessTerms, XRECHNUNG, type Party } from './business-terms.js';
import { group, leaf, xmlDocument, type Xml } from './xml.js';

const SCHEMA = 'urn:oasis:names:specification:ubl:schema:xsd';
const taxScheme = (id: string) => group('cac:TaxScheme', leaf('cbc:ID', id));
const VAT = taxScheme('VAT');

/** XRechnung as a UBL 2.1 Invoice or CreditNote. The schemas fix the order of all elements. */
export function renderUbl(invoice: Invoice): string {
  const terms = new BusinessTerms(invoice);
  const root = invoice.type === 'invoice' ? 'Invoice' : 'CreditNote';
  const preceding = invoice.corrects ?? invoice.replaces;
  const { currency, totals, shipTo } = invoice;
  const means = terms.paymentMeans;
  return xmlDocument(
    root,
    {
      xmlns: `${SCHEMA}:${root}-2`,
      'xmlns:cac': `${SCHEMA}:CommonAggregateComponents-2`,
      'xmlns:cbc': `${SCHEMA}:CommonBasicComponents-2`,
    },
    leaf('cbc:CustomizationID', XRECHNUNG),
    leaf('cbc:ProfileID', BILLING_PROCESS),
    leaf('cbc:ID', invoice.number),
    leaf('cbc:IssueDate', invoice.issueDate),
    leaf('cbc:DueDate', terms.dueDate),
    leaf(`cbc:${root}TypeCode`, terms.typeCode),
    // UBL reads the first #ABC# in a note as its subject. Always writing one keeps a user's own # from counting.
    terms.notes.map(({ subject, text }) => leaf('cbc:Note', `#${subject}#${text}`)),
    leaf('cbc:DocumentCurrencyCode', currency),
    totals.vatEurCents !== undefined && leaf('cbc:TaxCurrencyCode', 'EUR'),
    leaf('cbc:BuyerReference', invoice.buyerReference),
    period(invoice.servicePeriod),
    group('cac:OrderReference', leaf('cbc:ID', invoice.orderReference)),
    group(
      'cac:BillingReference',
      group(
        'cac:InvoiceDocumentReference',
        leaf('cbc:ID', preceding?.number),
        leaf('cbc:IssueDate', preceding?.issueDate),
      ),
    ),
    group('cac:AccountingSupplierParty', party(terms.seller)),
    group('cac:AccountingCustomerParty', party(terms.buyer)),
    group(
      'cac:Delivery',
      leaf('cbc:ActualDeliveryDate', invoice.deliveryDate),
      shipTo && group('cac:DeliveryLocation', address('cac:Address', shipTo)),
      group('cac:DeliveryParty', group('cac:PartyName', leaf('cbc:Name', shipTo?.name))),
    ),
    group(
      'cac:PaymentMeans',
      leaf('cbc:PaymentMeansCode', means.code),
      leaf('cbc:PaymentID', invoice.number),
      group(
        'cac:PayeeFinancialAccount',
        leaf('cbc:ID', means.iban),
        group('cac:FinancialInstitutionBranch', leaf('cbc:ID', means.bic)),
      ),
    ),
    group('cac:PaymentTerms', leaf('cbc:Note', terms.paymentTerms)),
    terms.allowances.map((part) =>
      allowance(part.isCharge, part.reason, part.netCents, currency, tax('cac:TaxCategory', part, terms)),
    ),
    group(
      'cac:TaxTotal',
      amount('cbc:TaxAmount', totals.vatCents, currency),
      invoice.vatBreakdown.map((vatGroup) => breakdown(vatGroup, currency, terms)),
    ),
    group('cac:TaxTotal', amount('cbc:TaxAmount', totals.vatEurCents, 'EUR')),
    monetaryTotal(invoice, terms),
    invoice.lines.map((line, index) => lineItem(invoice, line, index, terms)),
  );
}

function lineItem({ type, currency }: Invoice, line: Line, index: number, terms: BusinessTerms): Xml {
  const quantity = (name: string, value: number) => leaf(name, plainNumber(value), 'unitCode', line.unitCode);
  const discount = line.netDiscountCents ?? line.discountCents;
  return group(
    type === 'invoice' ? 'cac:InvoiceLine' : 'cac:CreditNoteLine',
    leaf('cbc:ID', String(index + 1)),
    quantity(type === 'invoice' ? 'cbc:InvoicedQuantity' : 'cbc:CreditedQuantity', line.quantity),
    amount('cbc:LineExtensionAmount', line.netCents, currency),
    period(line.servicePeriod),
    discount !== undefined && allowance(false, lineDiscountReason(line, terms.wording), discount, currency),
    group(
      'cac:Item',
      leaf('cbc:Description', line.description),
      leaf('cbc:Name', line.name),
      group('cac:SellersItemIdentification', leaf('cbc:ID', line.sku)),
      tax('cac:ClassifiedTaxCategory', line, terms),
    ),
    group(
      'cac:Price',
      leaf('cbc:PriceAmount', terms.netPrice(line), 'currencyID', currency),
      line.priceBaseQuantity !== undefined && quantity('cbc:BaseQuantity', line.priceBaseQuantity),
    ),
  );
}

function party(party: Party): Xml {
  const { vatId, taxNumber, contact } = party;
  return group(
    'cac:Party',
    leaf('cbc:EndpointID', party.email, 'schemeID', 'EM'),
    group('cac:PartyIdentification', leaf('cbc:ID', party.id)),
    address('cac:PostalAddress', party),
    vatId && group('cac:PartyTaxScheme', leaf('cbc:CompanyID', vatId), VAT),
    taxNumber && group('cac:PartyTaxScheme', leaf('cbc:CompanyID', taxNumber), taxScheme('FC')),
    group('cac:PartyLegalEntity', leaf('cbc:RegistrationName', party.name)),
    group(
      'cac:Contact',
      leaf('cbc:Name', contact?.name),
      leaf('cbc:Telephone', contact?.phone),
      leaf('cbc:ElectronicMail', contact?.email),
    ),
  );
}

function address(name: string, { street, street2, city, postcode, country }: Address): Xml {
  return group(
    name,
    leaf('cbc:StreetName', street),
    leaf('cbc:AdditionalStreetName', street2),
    leaf('cbc:CityName', city),
    leaf('cbc:PostalZone', postcode),
    group('cac:Country', leaf('cbc:IdentificationCode', country)),
  );
}

function breakdown(vatGroup: VatGroup, currency: string, terms: BusinessTerms): Xml {
  const exemption = terms.exemption(vatGroup);
  return group(
    'cac:TaxSubtotal',
    amount('cbc:TaxableAmount', vatGroup.netCents, currency),
    amount('cbc:TaxAmount', vatGroup.vatCents, currency),
    group(
      'cac:TaxCategory',
      leaf('cbc:ID', vatGroup.vatCategory),
      leaf('cbc:Percent', plainNumber(vatGroup.vatRatePercent)),
      leaf('cbc:TaxExemptionReasonCode', exemption.code),
      leaf('cbc:TaxExemptionReason', exemption.reason),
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

function allowance(isCharge: boolean, reason: string, cents: number, currency: string, category?: Xml): Xml {
  return group(
    'cac:AllowanceCharge',
    leaf('cbc:ChargeIndicator', String(isCharge)),
    leaf('cbc:AllowanceChargeReason', reason),
    amount('cbc:Amount', cents, currency),
    category,
  );
}

function tax(name: string, treatment: TaxTreatment, terms: BusinessTerms): Xml {
  return group(name, leaf('cbc:ID', treatment.vatCategory), leaf('cbc:Percent', terms.rate(treatment)), VAT);
}

function period(days?: Period): Xml {
  return group('cac:InvoicePeriod', leaf('cbc:StartDate', days?.from), leaf('cbc:EndDate', days?.to));
}

function amount(name: string, cents: number | undefined, currency: string): Xml | undefined {
  return cents === undefined ? undefined : leaf(name, formatDecimal(cents, currency), 'currencyID', currency);
}
