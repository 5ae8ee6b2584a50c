import type { Address, Recipient } from './party.js';
import type { Fault } from './rule-violation.js';

// From the parties of a request to those of its document.

export function addressOf({ name, street, street2, street3, postcode, city, region, country }: Address): Address {
  return { name, street, street2, street3, postcode, city, region, country };
}

export function shipToOf(
  given: Partial<Address> | undefined,
  recipient: Recipient,
  faults: Fault[],
): Address | undefined {
  if (!given || !Object.values(given).some(Boolean)) return undefined;
  if (!given.country && recipient.country !== 'DE') {
    const message = `It decides the VAT, and may be DE or the recipient's ${recipient.country}. Send it.`;
    faults.push({ path: 'shipTo.country', message });
  }
  return addressOf({ ...given, country: given.country ?? recipient.country });
}

export function recipientOf(recipient: Partial<Recipient>): Recipient {
  return { ...recipient, country: recipient.country ?? 'DE' };
}
