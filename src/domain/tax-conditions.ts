import type { Supply, TaxCase } from './invoice.js';
import type { Fault } from './rule-violation.js';
import type { Sale } from './tax-treatment.js';
import { hasForeignVatId } from './tax/classes.js';
import { destinationPlaceOf, placeOfSupply } from './tax/places.js';
import { isMistyped } from './tax/vat-id.js';

/** What a tax case needs of the parties and does not find. `itemPath` names the first line that has the case. */
export function unmetConditions(taxCase: TaxCase, supply: Supply | undefined, sale: Sale, itemPath: string): Fault[] {
  if (taxCase === 'domestic' || sale.taxedBefore) return [];
  const { seller, recipient, shipTo } = sale;
  const destination = destinationPlaceOf(sale).area;
  const destinationPath = shipTo ? 'shipTo.country' : 'recipient.country';
  const faults: Fault[] = [];
  const need = (met: unknown, path: string, what: string) => {
    if (!met) faults.push({ path, message: `The tax case "${taxCase}" of ${itemPath} needs ${what}.` });
  };
  const needSellerVatId = () => need(seller.vatId, 'seller.vatId', "the seller's VAT ID in the settings");
  const needEuVatId = (of: Supply) => {
    const isForeign = hasForeignVatId(recipient, of);
    need(
      isForeign,
      'recipient.vatId',
      'the recipient\'s VAT ID from another EU state. For a consumer send category "S"',
    );
    const isRight = !isForeign || !isMistyped(recipient.vatId);
    need(isRight, 'recipient.vatId', `a valid VAT ID, and ${recipient.vatId} has a wrong check digit or length`);
  };

  switch (taxCase) {
    case 'oss':
      need(seller.oss, `${itemPath}.taxCase`, 'the setting seller.oss');
      need(placeOfSupply(sale, supply).area === 'otherState', destinationPath, 'a destination in another EU state');
      need(!recipient.vatId, 'recipient.vatId', 'a consumer. For a business send "K" (goods) or "AE" (services)');
      break;
    case 'intraEuGoods':
      needSellerVatId();
      needEuVatId('goods');
      need(destination === 'otherState', destinationPath, 'a destination in another EU state or Northern Ireland');
      break;
    case 'euService': {
      const isInside = placeOfSupply(sale, 'services').area === 'otherState';
      needSellerVatId();
      needEuVatId('services');
      need(isInside, 'recipient.country', 'a recipient in another EU state. Outside it send "O"');
      break;
    }
    case 'domesticReverseCharge':
      need(
        recipient.vatId ?? recipient.registrationNumber,
        'recipient.vatId',
        "the recipient's vatId or registrationNumber",
      );
      need(recipient.country === 'DE', 'recipient.country', 'a recipient in Germany');
      break;
    case 'export':
      needSellerVatId();
      need(destination === 'outside', destinationPath, "a destination outside the EU's VAT area");
      break;
    case 'notTaxable':
      need(seller.taxNumber, 'seller.taxNumber', 'a tax number in the settings, as it may show no VAT ID (BR-O-02)');
      break;
    case 'smallBusiness':
      need(seller.smallBusiness, `${itemPath}.taxCase`, 'the setting seller.smallBusiness');
      break;
    case 'margin':
      need(!seller.smallBusiness, `${itemPath}.taxCase`, 'a seller who is no small business. Send category "E"');
      break;
  }
  return faults;
}
