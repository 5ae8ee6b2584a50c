import { XMLParser } from 'fast-xml-parser';

const parser = new XMLParser({
  removeNSPrefix: true,
  ignoreAttributes: false,
  parseTagValue: false,
  alwaysCreateTextNode: true,
  htmlEntities: true,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

export const rootOf = (xml) => Object.values(parser.parse(xml)).at(-1)[0];

const all = (node, path) => path.split('/').reduce((nodes, name) => nodes.flatMap((one) => one?.[name] ?? []), [node]);
const text = (node, path) => all(node, path)[0]?.['#text'];
const attribute = (node, path, name) => all(node, path)[0]?.[`@_${name}`];
const cents = (node, path) => text(node, path) && Math.round(100 * text(node, path));
const each = (node, path, read) => all(node, path).map(read);
const first = (node, path, read) => each(node, path, read)[0];

/** An invoice in UBL as the seller's settings and a request. */
export function requestOf(root) {
  const [supplier] = all(root, 'AccountingSupplierParty/Party');
  const [customer] = all(root, 'AccountingCustomerParty/Party');
  const identifiers = each(supplier, 'PartyIdentification/ID', (id) => ({ scheme: id['@_schemeID'], id: id['#text'] }));
  const [account, ...otherAccounts] = each(root, 'PaymentMeans/PayeeFinancialAccount', (node) => ({
    iban: text(node, 'ID'),
    accountName: text(node, 'Name'),
    bic: text(node, 'FinancialInstitutionBranch/ID'),
  }));
  const seller = {
    ...firmOf(supplier),
    ...account,
    otherAccounts,
    taxNumber: taxIdOf(supplier, false),
    legalNotice: text(supplier, 'PartyLegalEntity/CompanyLegalForm'),
    contactName: text(supplier, 'Contact/Name'),
    phone: text(supplier, 'Contact/Telephone'),
    email: text(supplier, 'Contact/ElectronicMail'),
    identifiers: identifiers.filter(({ scheme }) => scheme !== 'SEPA'),
    creditorId: identifiers.find(({ scheme }) => scheme === 'SEPA')?.id,
    payee: first(root, 'PayeeParty', (node) => ({
      name: text(node, 'PartyName/Name'),
      id: text(node, 'PartyIdentification/ID'),
    })),
    taxRepresentative: first(root, 'TaxRepresentativeParty', (node) => ({
      name: text(node, 'PartyName/Name'),
      vatId: taxIdOf(node, true),
      country: text(node, 'PostalAddress/Country/IdentificationCode'),
    })),
  };
  const recipient = {
    ...firmOf(customer),
    customerNumber: text(customer, 'PartyIdentification/ID'),
    contact: first(customer, 'Contact', (node) => ({
      name: text(node, 'Name'),
      phone: text(node, 'Telephone'),
      email: text(node, 'ElectronicMail'),
    })),
  };
  return { seller, request: { recipient, ...headOf(root), ...paymentOf(root), ...itemsOf(root) } };
}

function firmOf(party) {
  return {
    name: text(party, 'PartyLegalEntity/RegistrationName'),
    ...first(party, 'PostalAddress', addressOf),
    vatId: taxIdOf(party, true),
    tradingName: text(party, 'PartyName/Name'),
    registrationNumber: text(party, 'PartyLegalEntity/CompanyID'),
    registrationScheme: attribute(party, 'PartyLegalEntity/CompanyID', 'schemeID'),
    electronicAddress: { scheme: attribute(party, 'EndpointID', 'schemeID'), id: text(party, 'EndpointID') },
  };
}

function taxIdOf(party, isVat) {
  const schemes = all(party, 'PartyTaxScheme').filter((node) => (text(node, 'TaxScheme/ID') === 'VAT') === isVat);
  return text(schemes[0], 'CompanyID');
}

function addressOf(node) {
  return {
    street: text(node, 'StreetName'),
    street2: text(node, 'AdditionalStreetName'),
    street3: text(node, 'AddressLine/Line'),
    postcode: text(node, 'PostalZone'),
    city: text(node, 'CityName'),
    region: text(node, 'CountrySubentity'),
    country: text(node, 'Country/IdentificationCode'),
  };
}

const periodOf = (node) =>
  first(node, 'InvoicePeriod', (period) => ({ from: text(period, 'StartDate'), to: text(period, 'EndDate') }));

function headOf(root) {
  const paths = {
    issueDate: 'IssueDate',
    deliveryDate: 'Delivery/ActualDeliveryDate',
    deliveryLocation: 'Delivery/DeliveryLocation/ID',
    taxPointDate: 'TaxPointDate',
    buyerReference: 'BuyerReference',
    orderReference: 'OrderReference/ID',
    salesOrderReference: 'OrderReference/SalesOrderID',
    contractReference: 'ContractDocumentReference/ID',
    projectReference: 'ProjectReference/ID',
    tenderReference: 'OriginatorDocumentReference/ID',
    exemptionCode: 'TaxTotal/TaxSubtotal/TaxCategory/TaxExemptionReasonCode',
  };
  const currency = text(root, 'TaxCurrencyCode');
  return {
    ...Object.fromEntries(Object.entries(paths).map(([field, path]) => [field, text(root, path)])),
    format: 'xrechnung',
    servicePeriod: periodOf(root),
    shipTo: first(root, 'Delivery/DeliveryLocation/Address', (node) => ({
      name: text(root, 'Delivery/DeliveryParty/PartyName/Name'),
      ...addressOf(node),
    })),
    vatCurrency: currency && { currency, exchangeRate: 1 },
    precedingInvoice: first(root, 'BillingReference/InvoiceDocumentReference', (node) => ({
      number: text(node, 'ID'),
    })),
    notes: each(root, 'Note', (node) => /^#(?<subject>\w+)#(?<text>[^]*)/.exec(node['#text']).groups),
    attachments: each(root, 'AdditionalDocumentReference', (node) => ({
      id: text(node, 'ID'),
      description: text(node, 'DocumentDescription'),
      url: text(node, 'Attachment/ExternalReference/URI'),
      content: text(node, 'Attachment/EmbeddedDocumentBinaryObject'),
      fileName: attribute(node, 'Attachment/EmbeddedDocumentBinaryObject', 'filename'),
      mediaType: attribute(node, 'Attachment/EmbeddedDocumentBinaryObject', 'mimeCode'),
    })),
  };
}

function paymentOf(root) {
  const amountCents = cents(root, 'LegalMonetaryTotal/PrepaidAmount');
  return {
    dueDate: text(root, 'DueDate'),
    paymentTerms: text(root, 'PaymentTerms/Note'),
    paymentReference: text(root, 'PaymentMeans/PaymentID'),
    paymentMeans: {
      method: { 42: 'transfer', 48: 'card', 58: 'transfer', 68: 'online' }[text(root, 'PaymentMeans/PaymentMeansCode')],
      text: attribute(root, 'PaymentMeans/PaymentMeansCode', 'name'),
      cardLastDigits: text(root, 'PaymentMeans/CardAccount/PrimaryAccountNumberID'),
      cardHolder: text(root, 'PaymentMeans/CardAccount/HolderName'),
    },
    directDebit: first(root, 'PaymentMeans/PaymentMandate', (node) => ({
      mandateId: text(node, 'ID'),
      signedOn: text(root, 'IssueDate'),
      iban: text(node, 'PayerFinancialAccount/ID'),
    })),
    payments: amountCents ? [{ amountCents, method: 'transfer' }] : [],
    pricesIncludeVat: false,
    expectedGrossCents: cents(root, 'LegalMonetaryTotal/TaxInclusiveAmount'),
  };
}

function itemsOf(root) {
  const rateOf = (node) => ({ vatCategory: text(node, 'ID'), vatRatePercent: Number(text(node, 'Percent') ?? 0) });
  const adjustments = (isCharge) =>
    all(root, 'AllowanceCharge')
      .filter((node) => text(node, 'ChargeIndicator') === isCharge)
      .map((node) => ({
        reason: text(node, 'AllowanceChargeReason'),
        reasonCode: text(node, 'AllowanceChargeReasonCode'),
        amountCents: cents(node, 'Amount'),
        baseCents: cents(node, 'BaseAmount'),
        ...first(node, 'TaxCategory', rateOf),
      }));
  const lines = each(root, 'InvoiceLine', (node) => {
    const rate = first(node, 'Item/ClassifiedTaxCategory', rateOf);
    return {
      ...rate,
      ...priceOf(node),
      exemptionReason: rate.vatCategory === 'E' ? 'Steuerfrei' : undefined,
      id: text(node, 'ID'),
      note: text(node, 'Note'),
      name: text(node, 'Item/Name'),
      description: text(node, 'Item/Description'),
      sku: text(node, 'Item/SellersItemIdentification/ID'),
      orderLine: text(node, 'OrderLineReference/LineID'),
      servicePeriod: periodOf(node),
      unitCode: attribute(node, 'InvoicedQuantity', 'unitCode'),
      listPriceCents: cents(node, 'Price/AllowanceCharge/BaseAmount'),
      classifications: each(node, 'Item/CommodityClassification/ItemClassificationCode', (code) => ({
        scheme: code['@_listID'],
        id: code['#text'],
      })),
    };
  });
  const [discounts, charges] = [adjustments('false'), adjustments('true')];
  // An exempt charge takes its reason from a line.
  const isExempt = ({ vatCategory }) => vatCategory === 'E';
  if (charges.some(isExempt) && !lines.some(isExempt)) {
    lines.push({ name: 'Auslagen', quantity: 1, unitPriceCents: 0, vatCategory: 'E', exemptionReason: 'Steuerfrei' });
  }
  return { lines, discounts, charges };
}

/** A price in fractions of a cent is sent for 10, 100, … units. One that misses its line's amount, for all of them. */
function priceOf(node) {
  const quantity = Number(text(node, 'InvoicedQuantity'));
  const price = text(node, 'Price/PriceAmount');
  const times = 10 ** Math.max(0, (price.split('.')[1]?.length ?? 0) - 2);
  const unitPriceCents = Math.round(100 * times * price);
  const priceBaseQuantity = times * (text(node, 'Price/BaseQuantity') ?? 1);
  const amountCents = cents(node, 'LineExtensionAmount');
  return Math.abs((quantity * unitPriceCents) / priceBaseQuantity - amountCents) <= 0.5
    ? { quantity, unitPriceCents, priceBaseQuantity }
    : { quantity, unitPriceCents: amountCents, priceBaseQuantity: quantity };
}
