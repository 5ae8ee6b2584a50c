import { hash } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import { checkLogo } from '../documents/logo.js';
import type { Seller } from '../domain/party.js';
import { RuleViolation, type Fault } from '../domain/rule-violation.js';
import { Logo } from './logo.entity.js';
import type { SellerDto } from './seller.dto.js';

/** Decoding an image can take seconds, so do this before the transaction. */
export async function logoFaultsOf({ logo }: SellerDto): Promise<Fault[]> {
  const message = logo && (await checkLogo(bytesOf(logo)));
  return message ? [{ path: 'seller.logo', message }] : [];
}

/** Checks a seller, and stores the logo that comes with it. */
export async function acceptSeller(
  manager: EntityManager,
  tenantId: string,
  given: SellerDto,
  logoFaults?: Fault[],
): Promise<Seller> {
  const { logo, ...fields } = given;
  const seller: Seller = { country: 'DE', smallBusiness: false, oss: false, ...fields };
  const faults = [...faultsOf(seller), ...(logoFaults ?? (await logoFaultsOf(given)))];
  if (logo) {
    const bytes = bytesOf(logo);
    seller.logoSha256 = hash('sha256', bytes);
    const row = { tenantId, sha256: seller.logoSha256, bytes };
    await manager.createQueryBuilder().insert().into(Logo).values(row).orIgnore().execute();
  } else if (seller.logoSha256 && !(await manager.existsBy(Logo, { tenantId, sha256: seller.logoSha256 }))) {
    faults.push({ path: 'seller.logoSha256', message: 'No such logo is stored. Send the image as seller.logo.' });
  }
  if (faults.length > 0) throw new RuleViolation('SELLER_INVALID', faults);
  return seller;
}

function bytesOf(dataUrl: string): Buffer {
  return Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64');
}

function faultsOf({ name, tradingName, country, vatId, taxNumber, iban, otherAccounts, payee }: Seller): Fault[] {
  const faults: Fault[] = [];
  if (country !== 'DE') faults.push({ path: 'seller.country', message: 'The seller must be in Germany (DE).' });
  if (!vatId && !taxNumber) {
    faults.push({ path: 'seller.vatId', message: 'The seller needs a vatId or a taxNumber (§ 14 Abs. 4 UStG).' });
  }
  if (vatId && !vatId.startsWith('DE')) faults.push({ path: 'seller.vatId', message: 'Must be a German VAT ID.' });
  if (otherAccounts?.length && !iban) faults.push({ path: 'seller.iban', message: 'Name the main account here.' });
  if (payee && [name, tradingName].includes(payee.name))
    faults.push({ path: 'seller.payee.name', message: 'It is the seller. Leave it out (BR-17).' });
  return faults;
}
