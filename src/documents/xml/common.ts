import type { Day } from '../../domain/calendar.js';
import type { Line } from '../../domain/invoice.js';
import { formatDecimal } from '../../domain/money.js';
import type { Address } from '../../domain/party.js';
import { plainNumber } from '../wording.js';
import { group, leaf, type Child, type Xml } from './xml.js';

// Elements that the writers and the tables of terms both need.

/** EN 16931 has a code of its own for Kosovo. */
export function countryCode(country: string): string {
  return country === 'XK' ? '1A' : country;
}

export function quantity(name: string, value: number | undefined, { unitCode }: Line): Child {
  return value !== undefined && leaf(name, plainNumber(value), 'unitCode', unitCode);
}

export function ciiDate(name: string, day: Day | undefined, type = 'udt:DateTimeString'): Xml {
  return group(name, leaf(type, day?.replaceAll('-', ''), 'format', '102'));
}

export function ciiAddress(address: Address): Xml {
  return group(
    'ram:PostalTradeAddress',
    leaf('ram:PostcodeCode', address.postcode),
    leaf('ram:LineOne', address.street),
    leaf('ram:LineTwo', address.street2),
    leaf('ram:LineThree', address.street3),
    leaf('ram:CityName', address.city),
    leaf('ram:CountryID', countryCode(address.country)),
    leaf('ram:CountrySubDivisionName', address.region),
  );
}

export function ublAddress(name: string, address: Address): Xml {
  return group(
    name,
    leaf('cbc:StreetName', address.street),
    leaf('cbc:AdditionalStreetName', address.street2),
    leaf('cbc:CityName', address.city),
    leaf('cbc:PostalZone', address.postcode),
    leaf('cbc:CountrySubentity', address.region),
    group('cac:AddressLine', leaf('cbc:Line', address.street3)),
    group('cac:Country', leaf('cbc:IdentificationCode', countryCode(address.country))),
  );
}

export function ublAmount(name: string, cents: number | undefined, currency: string): Child {
  return cents !== undefined && leaf(name, formatDecimal(cents, currency), 'currencyID', currency);
}

export function ublTaxScheme(id: string | undefined, scheme: string): Child {
  return id && group('cac:PartyTaxScheme', leaf('cbc:CompanyID', id), group('cac:TaxScheme', leaf('cbc:ID', scheme)));
}
