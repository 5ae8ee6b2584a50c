import type { Language, TaxCase, VatCategory, VatGroup } from './invoice.js';

export interface TaxCaseFacts {
  category: VatCategory;
  /** The VATEX code (BT-121). */
  exemptionCode?: string;
  /** What the invoice must say. On `zeroRated` it goes into a note, as a reason there breaks BR-Z-10. */
  text?: Record<Language, string>;
}

const REVERSE_CHARGE: TaxCaseFacts = {
  category: 'AE',
  exemptionCode: 'VATEX-EU-AE',
  text: {
    de: 'Steuerschuldnerschaft des Leistungsempfängers',
    en: 'Reverse charge (Steuerschuldnerschaft des Leistungsempfängers)',
  },
};

export const TAX_CASE_FACTS: Record<TaxCase, TaxCaseFacts> = {
  domestic: { category: 'S' },
  oss: { category: 'S' },
  zeroRated: {
    category: 'Z',
    text: { de: 'Nullsteuersatz nach § 12 Abs. 3 UStG', en: 'Zero rate under § 12 (3) UStG' },
  },
  intraEuGoods: {
    category: 'K',
    exemptionCode: 'VATEX-EU-IC',
    text: { de: 'Steuerfreie innergemeinschaftliche Lieferung', en: 'VAT-exempt intra-Community supply' },
  },
  euService: REVERSE_CHARGE,
  domesticReverseCharge: REVERSE_CHARGE,
  export: {
    category: 'G',
    exemptionCode: 'VATEX-EU-G',
    text: { de: 'Steuerfreie Ausfuhrlieferung', en: 'VAT-exempt export supply' },
  },
  notTaxable: {
    category: 'O',
    exemptionCode: 'VATEX-EU-O',
    text: { de: 'Nicht im Inland steuerbare Leistung', en: 'Supply not taxable in Germany' },
  },
  smallBusiness: {
    category: 'E',
    text: {
      de: 'Steuerbefreiung für Kleinunternehmer nach § 19 UStG',
      en: 'VAT exemption for small businesses under § 19 UStG',
    },
  },
  exempt: { category: 'E' },
};

/** Why a VAT group shows no VAT; undefined where it does. */
export function legalTextOf(group: VatGroup, language: Language): string | undefined {
  return group.exemptionReason ?? TAX_CASE_FACTS[group.taxCase].text?.[language];
}
