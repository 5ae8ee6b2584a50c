import type { Identifier, Recipient } from '../../domain/party.js';
import { leaf } from '../xml/xml.js';
import { at, termOf, within } from './term.js';

/** The seller or the buyer, as both syntaxes describe them. */
export interface Party extends Recipient {
  name: string;
  identifiers: Identifier[];
  /** BT-34, BT-49. */
  endpoint?: Identifier;
  taxNumber?: string;
  legalNotice?: string;
  creditorId?: string;
}

const term = termOf<Party>();

export const PARTY_TERMS = [
  // BT-29, BT-46
  term((party) => party.identifiers).is({
    cii: within('party', '', ({ id, scheme }) => leaf(scheme ? 'ram:GlobalID' : 'ram:ID', id, 'schemeID', scheme)),
    ubl: within('party', 'cac:PartyIdentification', ({ id, scheme }) => leaf('cbc:ID', id, 'schemeID', scheme)),
  }),
  // BT-28, BT-45
  term((party) => party.tradingName).is({
    cii: at('legalEntity', 'ram:TradingBusinessName'),
    ubl: at('party', 'cac:PartyName/cbc:Name'),
  }),
  // BT-30, BT-47
  term(({ registrationNumber: id, registrationScheme: scheme }) => (id ? { id, scheme } : undefined)).is({
    cii: within('legalEntity', '', ({ id, scheme }) => leaf('ram:ID', id, 'schemeID', scheme)),
    ubl: within('legalEntity', '', ({ id, scheme }) => leaf('cbc:CompanyID', id, 'schemeID', scheme)),
  }),
  // BT-90, which CII has with the settlement
  term((party) => party.creditorId).is({
    ubl: within('party', 'cac:PartyIdentification', (id) => leaf('cbc:ID', id, 'schemeID', 'SEPA')),
  }),
];
