import type { Period } from '../../domain/calendar.js';
import type { TaxCase } from '../../domain/invoice.js';
import { get, type Report } from './api.js';
import { t } from './language.js';
import type { Context } from './screen.js';

export interface VatRow {
  taxCase: TaxCase;
  vatRatePercent: number;
  country: string;
  returnLine: string;
  netCents: number;
  vatCents: number;
}

export const vatReport = (period: Period) => get<Report<VatRow, 'netCents' | 'vatCents'>>('reports/vat', { ...period });

export function basisName({ settings }: Context): string {
  return {
    supply: t('nach Leistungsdatum', 'by date of supply'),
    issue: t('nach Belegdatum', 'by date of issue'),
    payment: t('nach Zahlungseingang', 'by date of payment'),
  }[settings.vatBasis];
}

export function taxCaseName(taxCase: TaxCase): string {
  return {
    domestic: t('Inland', 'Domestic'),
    oss: 'One-Stop-Shop',
    zeroRated: t('Nullsteuersatz', 'Zero-rated'),
    intraEuGoods: t('Innergemeinschaftliche Lieferung', 'Intra-EU supply of goods'),
    euService: t('Leistung an EU-Unternehmer', 'Service to an EU business'),
    domesticReverseCharge: t('Reverse Charge im Inland', 'Domestic reverse charge'),
    export: t('Ausfuhr', 'Export'),
    notTaxable: t('Nicht steuerbar', 'Not taxable in Germany'),
    smallBusiness: t('Kleinunternehmer', 'Small business'),
    exempt: t('Steuerfrei', 'Exempt'),
  }[taxCase];
}
