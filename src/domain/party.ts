export interface Address {
  name?: string;
  street?: string;
  street2?: string;
  street3?: string;
  postcode?: string;
  city?: string;
  /** A state, province or prefecture. */
  region?: string;
  country: string;
}

/** `scheme` is the code of the register that gave it out, such as 0088 for a GLN. */
export interface Identifier {
  scheme?: string;
  id: string;
}

export interface Contact {
  name?: string;
  phone?: string;
  email?: string;
}

/** What both the seller and the recipient may say of themselves. */
export interface Firm {
  email?: string;
  vatId?: string;
  tradingName?: string;
  registrationNumber?: string;
  registrationScheme?: string;
  /** Where e-invoices are delivered; `email` unless given. */
  electronicAddress?: Required<Identifier>;
}

/** Name and address are absent only on a small-amount invoice (§ 33 UStDV). */
export interface Recipient extends Address, Firm {
  customerNumber?: string;
  business?: boolean;
  contact?: Contact;
}

export interface BankAccount {
  iban: string;
  bic?: string;
  accountName?: string;
}

export interface TaxRepresentative extends Address {
  name: string;
  vatId: string;
}

export interface Seller extends Address, Firm, Partial<BankAccount> {
  name: string;
  street: string;
  postcode: string;
  city: string;
  taxNumber?: string;
  identifiers?: Identifier[];
  phone?: string;
  contactName?: string;
  otherAccounts?: BankAccount[];
  /** For SEPA direct debits. */
  creditorId?: string;
  /** Who is paid in the seller's place, such as a factor. */
  payee?: { name: string; id?: string };
  taxRepresentative?: TaxRepresentative;
  legalNotice?: string;
  smallBusiness: boolean;
  oss: boolean;
  /** `#RRGGBB` */
  accentColor?: string;
  /** Names the stored logo by its content, so that a document keeps the logo it was issued with. */
  logoSha256?: string;
}
