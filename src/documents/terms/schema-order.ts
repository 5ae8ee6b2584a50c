import type { Child, Xml } from '../xml/xml.js';

export type Syntax = 'cii' | 'ubl' | 'ublCreditNote';

// The elements that terms are placed in, each with its children in the order that the schema fixes.

const CII = {
  agreement: `BuyerReference SellerTradeParty BuyerTradeParty SellerTaxRepresentativeTradeParty
    SellerOrderReferencedDocument BuyerOrderReferencedDocument ContractReferencedDocument AdditionalReferencedDocument
    SpecifiedProcuringProject`,
  delivery: `ShipToTradeParty ActualDeliverySupplyChainEvent DespatchAdviceReferencedDocument
    ReceivingAdviceReferencedDocument`,
  shipTo: 'ID Name PostalTradeAddress',
  settlement: `CreditorReferenceID PaymentReference TaxCurrencyCode InvoiceCurrencyCode PayeeTradeParty
    SpecifiedTradeSettlementPaymentMeans ApplicableTradeTax BillingSpecifiedPeriod SpecifiedTradeAllowanceCharge
    SpecifiedTradePaymentTerms SpecifiedTradeSettlementHeaderMonetarySummation InvoiceReferencedDocument
    ReceivableSpecifiedTradeAccountingAccount`,
  means: `TypeCode Information ApplicableTradeSettlementFinancialCard PayerPartyDebtorFinancialAccount
    PayeePartyCreditorFinancialAccount PayeeSpecifiedCreditorFinancialInstitution`,
  firstTax: `CalculatedAmount TypeCode ExemptionReason BasisAmount CategoryCode ExemptionReasonCode TaxPointDate
    RateApplicablePercent`,
  terms: 'Description DueDateDateTime DirectDebitMandateID',
  party: `ID GlobalID Name Description SpecifiedLegalOrganization DefinedTradeContact PostalTradeAddress
    URIUniversalCommunication SpecifiedTaxRegistration`,
  legalEntity: 'ID TradingBusinessName',
  line: 'LineID IncludedNote',
  item: `GlobalID SellerAssignedID BuyerAssignedID Name Description ApplicableProductCharacteristic
    DesignatedProductClassification`,
  price: 'BuyerOrderReferencedDocument GrossPriceProductTradePrice NetPriceProductTradePrice',
  lineSettlement: `ApplicableTradeTax BillingSpecifiedPeriod SpecifiedTradeAllowanceCharge
    SpecifiedTradeSettlementLineMonetarySummation AdditionalReferencedDocument
    ReceivableSpecifiedTradeAccountingAccount`,
};

// The root's list ends with the last child that a term can be.
const UBL_END = `AccountingSupplierParty AccountingCustomerParty PayeeParty TaxRepresentativeParty`;
const UBL_MIDDLE = `DocumentCurrencyCode TaxCurrencyCode AccountingCost BuyerReference InvoicePeriod OrderReference
  BillingReference DespatchDocumentReference ReceiptDocumentReference`;

const UBL = {
  root: `CustomizationID ProfileID ID IssueDate DueDate InvoiceTypeCode Note TaxPointDate ${UBL_MIDDLE}
    OriginatorDocumentReference ContractDocumentReference AdditionalDocumentReference ProjectReference ${UBL_END}`,
  shipTo: 'ID Address',
  means: 'PaymentMeansCode PaymentID CardAccount PayeeFinancialAccount PaymentMandate',
  party: 'EndpointID PartyIdentification PartyName PostalAddress PartyTaxScheme PartyLegalEntity Contact',
  legalEntity: 'RegistrationName CompanyID CompanyLegalForm',
  line: `ID Note InvoicedQuantity CreditedQuantity LineExtensionAmount AccountingCost InvoicePeriod OrderLineReference
    DocumentReference AllowanceCharge Item Price`,
  item: `Description Name BuyersItemIdentification SellersItemIdentification StandardItemIdentification
    CommodityClassification ClassifiedTaxCategory AdditionalItemProperty`,
  price: 'PriceAmount BaseQuantity AllowanceCharge',
  order: 'ID SalesOrderID',
};

const UBL_CREDIT_NOTE = {
  ...UBL,
  root: `CustomizationID ProfileID ID IssueDate TaxPointDate CreditNoteTypeCode Note ${UBL_MIDDLE}
    ContractDocumentReference AdditionalDocumentReference OriginatorDocumentReference ${UBL_END}`,
};

export type Host = keyof typeof CII | keyof typeof UBL;

const split = (hosts: Record<string, string>) =>
  new Map(Object.entries(hosts).map(([host, names]) => [host, names.split(/\s+/)]));
const ORDERS = { cii: split(CII), ubl: split(UBL), ublCreditNote: split(UBL_CREDIT_NOTE) };

export function inSchemaOrder(syntax: Syntax, host: Host, children: Child[]): Xml[] {
  const order = ORDERS[syntax].get(host)!;
  const ranked = elementsIn(children).map((xml) => ({ xml, rank: order.indexOf(/\w+:(\w+)/.exec(xml)![1]!) }));
  return ranked.sort((one, other) => one.rank - other.rank).map(({ xml }) => xml);
}

function elementsIn(child: Child): Xml[] {
  return Array.isArray(child) ? child.flatMap(elementsIn) : child ? [child] : [];
}
