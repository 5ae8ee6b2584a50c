import type Stripe from 'stripe';
import type { Address, Recipient } from '../../domain/party.js';
import { given as text } from '../../sales/mapping/shop-orders.js';
import type { ObservedSale } from '../../sales/observed-sale.js';
import { chargeOf, type Sale } from './sale.js';

type Contact = { name?: string | null; address?: Stripe.Address | null } | null | undefined;

function addressOf(contact: Contact): Partial<Address> {
  const address = contact?.address;
  return {
    name: text(contact?.name),
    street: text(address?.line1),
    street2: text(address?.line2),
    postcode: text(address?.postal_code),
    city: text(address?.city),
    region: text(address?.state),
    country: text(address?.country),
  };
}

/** Hong Kong has no postcode, and Singapore no city. */
const isComplete = ({ street, postcode, city }: Partial<Address>) => Boolean(street && (postcode ?? city));

/** Whether the sale itself has a shipping address or cost. A customer's stored address tells nothing of it. */
export function isShipped({ billing, session, intents: [intent] }: Sale): boolean {
  const invoice = billing?.invoice;
  const contacts = [invoice?.shipping_details, session?.collected_information?.shipping_details];
  const hasAddress = [...contacts, invoice ? undefined : intent?.shipping].some((it) => isComplete(addressOf(it)));
  return hasAddress || Boolean((invoice ?? session)?.shipping_cost);
}

export function partiesOf(sale: Sale): Pick<ObservedSale, 'recipient' | 'shipTo'> {
  const invoice = sale.billing?.invoice;
  const details = sale.session?.customer_details;
  const [intent] = sale.intents;
  const payer = chargeOf(intent)?.billing_details;
  const shipTo = [
    invoice?.shipping_details,
    sale.session?.collected_information?.shipping_details,
    invoice?.customer_shipping,
    intent?.shipping,
  ]
    .map(addressOf)
    .find(isComplete);
  const candidates = [
    addressOf({ name: invoice?.customer_name, address: invoice?.customer_address }),
    addressOf({ name: text(details?.business_name) ?? details?.name, address: details?.address }),
    addressOf(payer),
    addressOf({ address: sale.calculation?.customer_details?.address }),
    shipTo ?? {},
  ];
  // Checkout may collect only country and postcode. A fuller address stands in only if it is in that country.
  const located = candidates.find(({ country }) => country);
  const address = candidates.find((other) => isComplete(other) && other.country === located?.country) ?? located;
  const taxIds = [invoice?.customer_tax_ids, details?.tax_ids, sale.calculation?.customer_details?.tax_ids].flatMap(
    (ids): { type: string; value: string | null }[] => ids ?? [],
  );
  const recipient: Partial<Recipient> = {
    ...address,
    name: candidates.find(({ name }) => name)?.name,
    email: text(invoice?.customer_email ?? details?.email ?? payer?.email ?? intent?.receipt_email),
    vatId: text(taxIds.find(({ type }) => type === 'eu_vat')?.value),
    business: taxIds.some(({ type }) => type !== 'eu_vat') || Boolean(text(details?.business_name)) || undefined,
  };
  return { recipient, shipTo };
}
