import type Stripe from 'stripe';
import type { InvoiceRequest } from '../../domain/invoice-request.js';
import type { Address, Recipient } from '../../domain/party.js';
import { chargeOf, type Sale } from './sale.js';

type Contact = { name?: string | null; address?: Stripe.Address | null } | null | undefined;

const text = (value: string | null | undefined) => value?.trim() || undefined;

function addressOf(contact: Contact): Partial<Address> {
  const address = contact?.address;
  return {
    name: text(contact?.name),
    street: text(address?.line1),
    street2: text(address?.line2),
    postcode: text(address?.postal_code),
    city: text(address?.city),
    country: text(address?.country),
  };
}

const isComplete = ({ street, postcode, city }: Partial<Address>) => Boolean(street && postcode && city);

/** `supplied` is what the seller added on a retry. It wins, field by field. */
export function partiesOf(sale: Sale, supplied?: Partial<Recipient>): Pick<InvoiceRequest, 'recipient' | 'shipTo'> {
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
    shipTo ?? {},
  ];
  // Checkout may collect only country and postcode. A fuller address stands in only if it is in that country.
  const located = candidates.find(({ country }) => country);
  const address = candidates.find((other) => isComplete(other) && other.country === located?.country) ?? located;
  const taxIds = [...(invoice?.customer_tax_ids ?? []), ...(details?.tax_ids ?? [])];
  const recipient: Partial<Recipient> = {
    ...address,
    name: candidates.find(({ name }) => name)?.name,
    email: text(invoice?.customer_email ?? details?.email ?? payer?.email ?? intent?.receipt_email),
    vatId: text(taxIds.find(({ type }) => type === 'eu_vat')?.value),
    ...Object.fromEntries(Object.entries(supplied ?? {}).filter(([, value]) => value !== undefined)),
  };
  return { recipient, shipTo };
}
