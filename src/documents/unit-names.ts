import type { Language } from '../domain/invoice.js';

/** Everyday codes of UN/ECE Recommendations 20 and 21: a symbol, or the German and the English abbreviation. */
const UNITS: Record<string, string | [de: string, en: string]> = {
  C62: '',
  H87: ['Stk.', 'pc.'],
  XPP: ['Stk.', 'pc.'],
  EA: ['Stk.', 'pc.'],
  NAR: ['Stk.', 'pc.'],
  PR: ['Paar', 'pr.'],
  SET: ['Satz', 'set'],
  LS: ['pausch.', 'flat'],
  IE: ['Pers.', 'pers.'],
  XPK: ['Pkg.', 'pkg.'],
  XBX: ['Box', 'box'],
  XCT: ['Kart.', 'ctn.'],
  XBO: ['Fl.', 'btl.'],
  XPX: ['Pal.', 'plt.'],
  SEC: 's',
  MIN: ['Min.', 'min'],
  HUR: ['Std.', 'h'],
  DAY: ['Tg.', 'd'],
  E49: ['Arbeitstg.', 'work d.'],
  WEE: ['Wo.', 'wk.'],
  MON: ['Mon.', 'mo.'],
  QAN: ['Quart.', 'qtr.'],
  ANN: ['J.', 'yr.'],
  MGM: 'mg',
  GRM: 'g',
  KGM: 'kg',
  TNE: 't',
  MMT: 'mm',
  CMT: 'cm',
  MTR: 'm',
  KMT: 'km',
  MTK: 'm²',
  MTQ: 'm³',
  MLT: 'ml',
  LTR: 'l',
  KWT: 'kW',
  KWH: 'kWh',
  MWH: 'MWh',
  E34: 'GB',
  E35: 'TB',
  P1: '%',
};

/** A unit without a name here prints as its code. A plain count (C62) has no unit. */
export function unitName(code: string, language: Language): string {
  const unit = UNITS[code] ?? code;
  return typeof unit === 'string' ? unit : unit[language === 'de' ? 0 : 1];
}
