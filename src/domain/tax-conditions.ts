import { EU_COUNTRIES } from './codes.js';
import type { TaxCase } from './invoice.js';
import type { Fault } from './rule-violation.js';
import { isInAnotherEuState, isInEuVatArea } from './supply.js';
import type { Sale } from './tax-treatment.js';

/** Northern Ireland stays in the EU's VAT area for goods, and Monaco counts as France. */
const NORTHERN_IRELAND = 'XI';
const MONACO = 'MC';

/** What a tax case needs of the parties and does not find. `itemPath` names the first line that has the case. */
export function unmetConditions(taxCase: TaxCase, sale: Sale, itemPath: string): Fault[] {
  const { seller, recipient, shipTo } = sale;
  const destination = shipTo ?? recipient;
  const destinationPath = shipTo ? 'shipTo.country' : 'recipient.country';
  const faults: Fault[] = [];
  const need = (met: unknown, path: string, what: string) => {
    if (!met) faults.push({ path, message: `The tax case "${taxCase}" of ${itemPath} needs ${what}.` });
  };
  const needSellerVatId = () => need(seller.vatId, 'seller.vatId', "the seller's VAT ID in the settings");
  const needEuVatId = (alsoAccepted?: string) => {
    const prefix = recipient.vatId?.slice(0, 2) ?? '';
    const met = prefix === 'EL' || prefix === alsoAccepted || (prefix !== 'DE' && EU_COUNTRIES.has(prefix));
    need(met, 'recipient.vatId', 'the recipient\'s VAT ID from another EU state. For a consumer send category "S"');
  };
  const goodsGoToAnotherState = isInAnotherEuState(destination) || destination.country === NORTHERN_IRELAND;

  switch (taxCase) {
    case 'oss':
      need(seller.oss, `${itemPath}.taxCase`, 'the setting seller.oss');
      need(goodsGoToAnotherState, destinationPath, 'a destination in another EU state');
      need(!recipient.vatId, 'recipient.vatId', 'a consumer. For a business send "K" (goods) or "AE" (services)');
      break;
    case 'intraEuGoods':
      needSellerVatId();
      needEuVatId(NORTHERN_IRELAND);
      need(goodsGoToAnotherState, destinationPath, 'a destination in another EU state or Northern Ireland (XI)');
      break;
    case 'euService':
      needSellerVatId();
      needEuVatId();
      need(isInAnotherEuState(recipient), 'recipient.country', 'a recipient in another EU state. Outside it send "O"');
      break;
    case 'domesticReverseCharge':
      need(recipient.vatId, 'recipient.vatId', "the recipient's VAT ID");
      need(recipient.country === 'DE', 'recipient.country', 'a recipient in Germany');
      break;
    case 'export': {
      const staysInside = isInEuVatArea(destination) || goodsGoToAnotherState || destination.country === MONACO;
      needSellerVatId();
      need(!staysInside, destinationPath, "a destination outside the EU's VAT area");
      break;
    }
    case 'notTaxable':
      need(seller.taxNumber, 'seller.taxNumber', 'a tax number in the settings, as it may show no VAT ID (BR-O-02)');
      break;
    case 'smallBusiness':
      need(seller.smallBusiness, `${itemPath}.taxCase`, 'the setting seller.smallBusiness');
      break;
  }
  return faults;
}
