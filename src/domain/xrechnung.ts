import type { Draft } from './invoice.js';
import { isPaidByTransfer } from './how-to-pay.js';
import type { Fault } from './rule-violation.js';

/** What XRechnung needs beyond EN 16931 and the document lacks. */
export function missingForXRechnung(draft: Draft): Fault[] {
  const { seller, recipient, shipTo } = draft;
  const faults: Fault[] = [];
  const need = (present: unknown, path: string, what: string) => {
    if (!present) faults.push({ path, message: `XRechnung needs ${what}.` });
  };
  need(draft.buyerReference, 'buyerReference', "the buyer's reference, for an authority its Leitweg-ID (BR-DE-15)");
  need(recipient.name, 'recipient.name', "the recipient's name");
  need(recipient.postcode, 'recipient.postcode', "the recipient's postcode (BR-DE-9)");
  need(recipient.city, 'recipient.city', "the recipient's city (BR-DE-8)");
  need(recipient.email ?? recipient.electronicAddress, 'recipient.email', 'an e-mail or electronic address (BT-49)');
  need(!shipTo || shipTo.postcode, 'shipTo.postcode', 'the postcode of the delivery address (BR-DE-11)');
  need(!shipTo || shipTo.city, 'shipTo.city', 'the city of the delivery address (BR-DE-10)');
  need(seller.email, 'seller.email', "the seller's e-mail address in the settings (BR-DE-7)");
  need(seller.contactName, 'seller.contactName', "a contact's name in the settings (BR-DE-5)");
  need(/(\d.*){3}/.test(seller.phone ?? ''), 'seller.phone', "the seller's phone number in the settings (BR-DE-6)");
  need(seller.iban || !isPaidByTransfer(draft), 'seller.iban', 'an account to pay to in the settings (BR-DE-1)');
  return faults;
}
