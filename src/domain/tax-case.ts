import type { Draft, Language, MarginKind, TaxCase, VatCategory, VatGroup } from './invoice.js';
import { sumOf } from './money.js';

export interface TaxCaseFacts {
  category: VatCategory;
  otherCategory?: VatCategory;
  /** The VATEX code (BT-121). */
  exemptionCode?: string;
  /** What the invoice must say. On `zeroRated` it goes into a note, as a reason there breaks BR-Z-10. */
  text?: Record<Language, string>;
  /** The money is no payment for a supply, so it belongs in no return and counts towards no limit. */
  noTurnover?: boolean;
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
  oss: { category: 'S', otherCategory: 'Z' },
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
  voucher: {
    category: 'E',
    otherCategory: 'O',
    noTurnover: true,
    text: {
      de: 'Mehrzweck-Gutschein: Umsatzsteuer entsteht erst bei Einlösung (§ 3 Abs. 15 UStG)',
      en: 'Multi-purpose voucher: VAT arises only when it is redeemed (§ 3 (15) UStG)',
    },
  },
  passThrough: {
    category: 'E',
    otherCategory: 'O',
    noTurnover: true,
    text: {
      de: 'Durchlaufender Posten, kein Entgelt (§ 10 Abs. 1 UStG)',
      en: 'Collected on behalf of others, not subject to VAT (§ 10 (1) UStG)',
    },
  },
  margin: { category: 'E' },
};

/** § 14a Abs. 6 UStG prescribes the German words. */
const MARGIN_SCHEMES: Record<MarginKind, { exemptionCode: string; de: string; en: string }> = {
  used: { exemptionCode: 'VATEX-EU-F', de: 'Gebrauchtgegenstände/Sonderregelung', en: 'second-hand goods' },
  art: { exemptionCode: 'VATEX-EU-I', de: 'Kunstgegenstände/Sonderregelung', en: 'works of art' },
  antiques: {
    exemptionCode: 'VATEX-EU-J',
    de: 'Sammlungsstücke und Antiquitäten/Sonderregelung',
    en: "collectors' items and antiques",
  },
};

/** Why a VAT group shows no VAT; undefined where it does. */
export function legalTextOf(group: VatGroup, language: Language): string | undefined {
  if (group.marginKinds) {
    const schemes = group.marginKinds.map((kind) => MARGIN_SCHEMES[kind]);
    return schemes.map(({ de, en }) => (language === 'de' ? de : `Margin scheme, ${en} (${de})`)).join('; ');
  }
  return group.exemptionReason ?? TAX_CASE_FACTS[group.taxCase].text?.[language];
}

function exemptionCodeOf({ taxCase, marginKinds }: VatGroup): string | undefined {
  if (!marginKinds) return TAX_CASE_FACTS[taxCase].exemptionCode;
  return marginKinds.length === 1 ? MARGIN_SCHEMES[marginKinds[0]!].exemptionCode : undefined;
}

/** A VAT breakdown as EN 16931 has it (BG-23). */
export interface Breakdown extends Pick<VatGroup, 'vatCategory' | 'vatRatePercent' | 'netCents' | 'vatCents'> {
  /** BT-120, or on category Z a note. */
  legalText?: string;
  /** BT-121. Absent where the tax cases of one breakdown have different ones. */
  exemptionCode?: string;
}

/** One entry per category and rate. Tax cases that share them share its text. */
export function breakdownOf({ vatBreakdown, language }: Pick<Draft, 'vatBreakdown' | 'language'>): Breakdown[] {
  const shared = Map.groupBy(vatBreakdown, (group) => `${group.vatCategory} ${group.vatRatePercent}`);
  return [...shared.values()].map((groups) => {
    const codes = new Set(groups.map(exemptionCodeOf));
    return {
      vatCategory: groups[0]!.vatCategory,
      vatRatePercent: groups[0]!.vatRatePercent,
      netCents: sumOf(groups, (group) => group.netCents),
      vatCents: sumOf(groups, (group) => group.vatCents),
      legalText: groups.flatMap((group) => legalTextOf(group, language) ?? []).join('; ') || undefined,
      exemptionCode: codes.size === 1 ? [...codes][0] : undefined,
    };
  });
}
