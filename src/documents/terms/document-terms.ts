import type { Draft } from '../../domain/invoice.js';
import { ciiAddress, ciiDate, ublAddress, ublTaxScheme } from '../xml/common.js';
import { group, leaf } from '../xml/xml.js';
import { at, termOf, within } from './term.js';

const term = termOf<Draft>();
const ID = 'ram:IssuerAssignedID';
const ciiReference = (type: string) =>
  at('agreement', `ram:AdditionalReferencedDocument/${ID}`, leaf('ram:TypeCode', type));
const ublReference = (type: string) =>
  at('root', 'cac:AdditionalDocumentReference/cbc:ID', leaf('cbc:DocumentTypeCode', type));

/** What a document may say beyond the usual: one row for both syntaxes and the page. */
export const DOCUMENT_TERMS = [
  // BT-12
  term((draft) => draft.contractReference).is({
    label: { de: 'Vertrag', en: 'Contract' },
    cii: at('agreement', `ram:ContractReferencedDocument/${ID}`),
    ubl: at('root', 'cac:ContractDocumentReference/cbc:ID'),
  }),
  // BT-11
  term((draft) => draft.projectReference).is({
    label: { de: 'Projekt', en: 'Project' },
    cii: at('agreement', 'ram:SpecifiedProcuringProject/ram:ID', leaf('ram:Name', 'Project reference')),
    ubl: at('root', 'cac:ProjectReference/cbc:ID'),
    ublCreditNote: ublReference('50'),
  }),
  // BT-14
  term((draft) => draft.salesOrderReference).is({
    label: { de: 'Auftrag', en: 'Sales order' },
    cii: at('agreement', `ram:SellerOrderReferencedDocument/${ID}`),
    // UBL has no sales order without the buyer's order, for which Peppol prescribes NA.
    ubl: within('order', '', (id, { orderReference }) => [
      !orderReference && leaf('cbc:ID', 'NA'),
      leaf('cbc:SalesOrderID', id),
    ]),
  }),
  // BT-17
  term((draft) => draft.tenderReference).is({
    label: { de: 'Vergabe', en: 'Tender' },
    cii: ciiReference('50'),
    ubl: at('root', 'cac:OriginatorDocumentReference/cbc:ID'),
  }),
  // BT-16
  term((draft) => draft.despatchReference).is({
    label: { de: 'Lieferschein', en: 'Delivery note' },
    cii: at('delivery', `ram:DespatchAdviceReferencedDocument/${ID}`),
    ubl: at('root', 'cac:DespatchDocumentReference/cbc:ID'),
  }),
  // BT-15
  term((draft) => draft.receiptReference).is({
    label: { de: 'Wareneingang', en: 'Goods receipt' },
    cii: at('delivery', `ram:ReceivingAdviceReferencedDocument/${ID}`),
    ubl: at('root', 'cac:ReceiptDocumentReference/cbc:ID'),
  }),
  // BT-18
  term((draft) => draft.objectReference).is({
    label: { de: 'Objekt', en: 'Object' },
    cii: ciiReference('130'),
    ubl: ublReference('130'),
  }),
  // BT-19
  term((draft) => draft.accountingReference).is({
    label: { de: 'Kontierung', en: 'Cost account' },
    cii: at('settlement', 'ram:ReceivableSpecifiedTradeAccountingAccount/ram:ID'),
    ubl: at('root', 'cbc:AccountingCost'),
  }),
  // BT-71
  term((draft) => draft.deliveryLocation).is({
    label: { de: 'Lieferort', en: 'Delivery location' },
    cii: at('shipTo', 'ram:ID'),
    ubl: at('shipTo', 'cbc:ID'),
  }),
  // BT-7
  term((draft) => draft.taxPointDate).is({
    cii: within('firstTax', '', (day) => ciiDate('ram:TaxPointDate', day, 'udt:DateString')),
    ubl: at('root', 'cbc:TaxPointDate'),
  }),
  // BG-10
  term((draft) => draft.seller.payee).is({
    label: { de: 'Zahlungsempfänger', en: 'Payee' },
    print: ({ name }) => name,
    cii: within('settlement', 'ram:PayeeTradeParty', ({ id, name }) => [leaf('ram:ID', id), leaf('ram:Name', name)]),
    ubl: within('root', 'cac:PayeeParty', ({ id, name }) => [
      group('cac:PartyIdentification', leaf('cbc:ID', id)),
      group('cac:PartyName', leaf('cbc:Name', name)),
    ]),
  }),
  // BG-11. BR-O-02: a supply outside the scope of VAT names no VAT ID, and a representative must have one.
  term(({ seller, vatBreakdown }) => (vatBreakdown[0]?.vatCategory === 'O' ? undefined : seller.taxRepresentative)).is({
    label: { de: 'Steuervertreter', en: 'Tax representative' },
    print: (party, wording) => [...wording.address(party), party.vatId].join(', '),
    cii: within('agreement', 'ram:SellerTaxRepresentativeTradeParty', (party) => [
      leaf('ram:Name', party.name),
      ciiAddress(party),
      group('ram:SpecifiedTaxRegistration', leaf('ram:ID', party.vatId, 'schemeID', 'VA')),
    ]),
    ubl: within('root', 'cac:TaxRepresentativeParty', (party) => [
      group('cac:PartyName', leaf('cbc:Name', party.name)),
      ublAddress('cac:PostalAddress', party),
      ublTaxScheme(party.vatId, 'VAT'),
    ]),
  }),
  // BG-18
  term(({ paymentMeans }) => (paymentMeans?.cardLastDigits ? paymentMeans : undefined)).is({
    label: { de: 'Karte', en: 'Card' },
    print: ({ cardLastDigits, cardHolder = '' }) => `… ${cardLastDigits} ${cardHolder}`.trimEnd(),
    cii: within('means', 'ram:ApplicableTradeSettlementFinancialCard', (card) => [
      leaf('ram:ID', card.cardLastDigits),
      leaf('ram:CardholderName', card.cardHolder),
    ]),
    ubl: within('means', 'cac:CardAccount', (card) => [
      leaf('cbc:PrimaryAccountNumberID', card.cardLastDigits),
      leaf('cbc:NetworkID', 'NA'),
      leaf('cbc:HolderName', card.cardHolder),
    ]),
  }),
  // BT-89 and BT-91
  term((draft) => draft.directDebit).is({
    cii: within('means', 'ram:PayerPartyDebtorFinancialAccount', ({ iban }) => leaf('ram:IBANID', iban)),
    ubl: within('means', 'cac:PaymentMandate', ({ mandateId, iban }) => [
      leaf('cbc:ID', mandateId),
      group('cac:PayerFinancialAccount', leaf('cbc:ID', iban)),
    ]),
  }),
  // BT-89, which CII keeps apart
  term((draft) => draft.directDebit?.mandateId).is({
    cii: at('terms', 'ram:DirectDebitMandateID'),
  }),
  // BT-90, which UBL has with the seller
  term((draft) => draft.directDebit && draft.seller.creditorId).is({
    cii: at('settlement', 'ram:CreditorReferenceID'),
  }),
];
