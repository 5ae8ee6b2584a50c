import type { CountedCase } from '../../domain/tax/counting/parts.js';

const DOMESTIC_LINES: Record<number, string> = { 19: '81', 7: '86' };
const OTHER_RATES_LINE = '35';

const LINES: Record<Exclude<CountedCase, 'domestic'>, string> = {
  oss: 'OSS',
  zeroRated: '87',
  intraEuGoods: '41',
  euService: '21',
  domesticReverseCharge: '60',
  export: '43',
  notTaxable: '45',
  smallBusiness: '48',
  exempt: '48',
  voucher: '',
  passThrough: '',
  margin: '81',
  overstated: '69',
};

/** The Kennzahl of the Umsatzsteuer-Voranmeldung. OSS sales go into a return of their own. */
export function returnLine(taxCase: CountedCase, vatRatePercent: number): string {
  return taxCase === 'domestic' ? (DOMESTIC_LINES[vatRatePercent] ?? OTHER_RATES_LINE) : LINES[taxCase];
}

const ORDER = ['domestic', ...Object.keys(LINES)];

export const rankOf = (taxCase: CountedCase) => ORDER.indexOf(taxCase);
