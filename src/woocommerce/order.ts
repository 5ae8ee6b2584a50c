// What is read of WooCommerce's REST API, version 3. Amounts are decimal strings, and net even where prices include tax.

export interface Meta {
  key: string;
  value: unknown;
}

export interface Line {
  id: number;
  /** Of products and fees. */
  name?: string;
  /** Of shipping. */
  method_title?: string;
  sku?: string | null;
  quantity?: number;
  /** Before coupons. */
  subtotal?: string;
  subtotal_tax?: string;
  total: string;
  total_tax: string;
  /** `id` is the `rate_id` of one of the order's tax lines. `total` is empty for a rate that does not apply. */
  taxes?: { id: number; total: string }[];
  meta_data?: Meta[];
}

export interface Lines {
  line_items?: Line[];
  shipping_lines?: Line[];
  fee_lines?: Line[];
  meta_data?: Meta[];
}

export type Contact = Partial<
  Record<
    | 'first_name'
    | 'last_name'
    | 'company'
    | 'address_1'
    | 'address_2'
    | 'city'
    | 'state'
    | 'postcode'
    | 'country'
    | 'email',
    string
  >
>;

export interface Order extends Lines {
  id: number;
  number?: string;
  order_key?: string;
  status: string;
  currency: string;
  prices_include_tax: boolean;
  /** What is left to pay after gift cards. Refunds leave it alone. */
  total: string;
  billing?: Contact;
  shipping?: Contact;
  payment_method?: string;
  transaction_id?: string;
  date_created_gmt: string;
  date_modified_gmt?: string | null;
  date_paid_gmt?: string | null;
  date_completed_gmt?: string | null;
  tax_lines?: { rate_id: number; rate_percent?: number | null }[];
  refunds?: { id: number }[];
  /** Of the Gift Cards extension. */
  gift_cards?: { id: number; amount: number | string }[];
}

/** Its lines are negative, and its `amount` rules. */
export interface Refund extends Lines {
  id: number;
  date_created_gmt: string;
  amount: string;
}

export interface Webhook {
  status: string;
  topic: string;
  delivery_url: string;
}

export const keyOf = (id: number | string) => `woocommerce:${id}`;

/** The texts under the keys that match. */
export function metaOf({ meta_data = [] }: { meta_data?: Meta[] }, key: RegExp): string[] {
  return meta_data.flatMap(({ key: name, value }) =>
    key.test(name) && typeof value !== 'object' && String(value).trim() ? String(value).trim() : [],
  );
}
