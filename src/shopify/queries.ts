// Shopify refuses a query whose worst case costs over 1,000 points, so first pages are small.

export const API_VERSION = '2026-10';

const MONEY = '{ presentmentMoney { amount } }';
const MORE = 'pageInfo { hasNextPage endCursor }';
const TAXES = `taxLines { ratePercentage channelLiable priceSet ${MONEY} }`;
const ADDRESS = '{ name company address1 address2 zip city provinceCode countryCodeV2 }';
const TRANSACTION = `id kind status gateway manualPaymentGateway createdAt processedAt amountSet ${MONEY}`;

const LINES = `${MORE} nodes {
  id name sku quantity currentQuantity isGiftCard requiresShipping
  originalUnitPriceSet ${MONEY} discountAllocations { allocatedAmountSet ${MONEY} } ${TAXES} }`;

const REFUND_LINES = `${MORE} nodes { quantity lineItem { id } subtotalSet ${MONEY} totalTaxSet ${MONEY} }`;

export const QUERIES = {
  order: `query Order($id: ID!) { order(id: $id) {
    id name poNumber test email createdAt updatedAt cancelledAt displayFinancialStatus displayFulfillmentStatus
    currencyCode presentmentCurrencyCode taxesIncluded taxExempt dutiesIncluded
    totalPriceSet { presentmentMoney { amount } shopMoney { amount } }
    currentTotalPriceSet ${MONEY} totalTipReceivedSet ${MONEY} originalTotalDutiesSet ${MONEY}
    additionalFees { id name price ${MONEY} ${TAXES} }
    billingAddress ${ADDRESS} shippingAddress ${ADDRESS}
    customer { taxSettings { taxId } }
    purchasingEntity { ... on PurchasingCompany { company { name } location { taxSettings { taxRegistrationId } } } }
    paymentTerms { paymentSchedules(first: 1) { nodes { dueAt } } }
    fulfillments { status createdAt }
    transactions { ${TRANSACTION} }
    lineItems(first: 20) { ${LINES} }
    shippingLines(first: 10, includeRemovals: true) { nodes { id title isRemoved discountedPriceSet ${MONEY} ${TAXES} } }
    refunds {
      id createdAt
      refundLineItems(first: 10) { ${REFUND_LINES} }
      refundShippingLines(first: 5) { nodes { shippingLine { id } subtotalAmountSet ${MONEY} taxAmountSet ${MONEY} } }
      transactions(first: 10) { nodes { ${TRANSACTION} } }
    } } }`,

  moreLines: `query MoreLines($id: ID!, $after: String) {
    owner: order(id: $id) { lines: lineItems(first: 100, after: $after) { ${LINES} } } }`,

  moreRefundLines: `query MoreRefundLines($id: ID!, $after: String) {
    owner: refund(id: $id) { lines: refundLineItems(first: 100, after: $after) { ${REFUND_LINES} } } }`,

  orders: `query Orders($query: String!, $after: String) {
    orders(first: 250, query: $query, sortKey: UPDATED_AT, after: $after) { ${MORE} nodes { id createdAt updatedAt } } }`,

  /** Touches each kind of data that takes a permission. */
  probe: `query Probe { orders(first: 1, reverse: true) { nodes { email billingAddress { name address1 } customer { id } } } }`,

  webhooks: `query Webhooks { webhookSubscriptions(first: 100) { nodes { topic uri } } }`,

  subscribe: `mutation Subscribe($topic: WebhookSubscriptionTopic!, $uri: String!) {
    webhookSubscriptionCreate(topic: $topic, webhookSubscription: { uri: $uri }) { userErrors { message } } }`,
};

export const TOPICS = [
  'ORDERS_CREATE',
  'ORDERS_PAID',
  'ORDERS_UPDATED',
  'ORDERS_EDITED',
  'ORDERS_CANCELLED',
  'REFUNDS_CREATE',
  'ORDER_TRANSACTIONS_CREATE',
];

/** An order can do without these, and each takes a scope of its own. */
export const OPTIONAL_FIELDS = ['paymentTerms', 'purchasingEntity'];
