// The answers to the queries in `queries.ts`. Amounts are in the currency that the customer paid in.

export interface Money {
  presentmentMoney: { amount: string };
}

export interface Page<Node> {
  nodes: Node[];
  pageInfo?: { hasNextPage: boolean; endCursor: string | null };
}

export interface TaxLine {
  ratePercentage: number | null;
  channelLiable: boolean | null;
  priceSet: Money;
}

/** `quantity`, discounts and taxes keep the units that were removed or refunded. `currentQuantity` drops both. */
export interface LineItem {
  id: string;
  name: string;
  sku: string | null;
  quantity: number;
  currentQuantity: number;
  isGiftCard: boolean;
  requiresShipping: boolean;
  originalUnitPriceSet: Money;
  discountAllocations: { allocatedAmountSet: Money }[];
  taxLines: TaxLine[];
}

export interface Transaction {
  id: string;
  kind: string;
  status: string;
  gateway: string | null;
  manualPaymentGateway: boolean;
  createdAt: string;
  processedAt: string | null;
  amountSet: Money;
}

export interface RefundLine {
  quantity: number;
  lineItem: { id: string };
  subtotalSet: Money;
  totalTaxSet: Money;
}

/** It is not money: removing an item makes one without a transaction. */
export interface Refund {
  id: string;
  createdAt: string | null;
  refundLineItems: Page<RefundLine>;
  refundShippingLines: Page<{ shippingLine: { id: string | null }; subtotalAmountSet: Money; taxAmountSet: Money }>;
  transactions: Page<Transaction>;
}

export type MailingAddress = Record<
  'name' | 'company' | 'address1' | 'address2' | 'zip' | 'city' | 'provinceCode' | 'countryCodeV2',
  string | null
>;

export interface Order {
  id: string;
  name: string;
  poNumber: string | null;
  test: boolean;
  email: string | null;
  createdAt: string;
  updatedAt: string;
  cancelledAt: string | null;
  displayFinancialStatus: string | null;
  displayFulfillmentStatus: string;
  currencyCode: string;
  presentmentCurrencyCode: string;
  taxesIncluded: boolean;
  taxExempt: boolean;
  dutiesIncluded: boolean;
  totalPriceSet: Money & { shopMoney: { amount: string } };
  currentTotalPriceSet: Money;
  totalTipReceivedSet: Money;
  originalTotalDutiesSet: Money | null;
  additionalFees: { id: string; name: string; price: Money; taxLines: TaxLine[] }[];
  billingAddress: MailingAddress | null;
  shippingAddress: MailingAddress | null;
  customer: { taxSettings: { taxId: string | null } } | null;
  purchasingEntity: {
    company?: { name: string };
    location?: { taxSettings: { taxRegistrationId: string | null } };
  } | null;
  paymentTerms: { paymentSchedules: Page<{ dueAt: string | null }> } | null;
  fulfillments: { status: string; createdAt: string }[];
  transactions: Transaction[];
  lineItems: Page<LineItem>;
  shippingLines: Page<{
    id: string | null;
    title: string;
    isRemoved: boolean;
    discountedPriceSet: Money;
    taxLines: TaxLine[];
  }>;
  refunds: Refund[];
}

/** Ids can pass 2^53, so they stay text. */
export const numberIn = (id: string) => /(\d+)(\?.*)?$/.exec(id)?.[1] ?? id;

export const keyOf = (id: string, kind = '') => `shopify:${kind && `${kind}:`}${numberIn(id)}`;
