export interface Address {
  name?: string;
  street?: string;
  street2?: string;
  postcode?: string;
  city?: string;
  country: string;
}

/** Name and address are absent only on a small-amount invoice (§ 33 UStDV). */
export interface Recipient extends Address {
  email?: string;
  vatId?: string;
  customerNumber?: string;
}

export interface Seller {
  name: string;
  street: string;
  street2?: string;
  postcode: string;
  city: string;
  country: string;
  vatId?: string;
  taxNumber?: string;
  email?: string;
  phone?: string;
  contactName?: string;
  iban?: string;
  bic?: string;
  legalNotice?: string;
  smallBusiness: boolean;
  oss: boolean;
  /** `#RRGGBB` */
  accentColor?: string;
  /** Names the stored logo by its content, so that a document keeps the logo it was issued with. */
  logoSha256?: string;
}
