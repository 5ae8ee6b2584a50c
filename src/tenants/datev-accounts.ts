const both = (SKR03: string, SKR04: string) => ({ SKR03, SKR04 });

/** By tax case and rate. Those with VAT apply it by themselves. */
export const REVENUE_ACCOUNTS = {
  domestic19: both('8400', '4400'),
  domestic7: both('8300', '4300'),
  domestic16: both('8340', '4340'),
  domestic5: both('8333', '4333'),
  oss: both('8320', '4320'),
  zeroRated: both('8290', '4290'),
  intraEuGoods: both('8125', '4125'),
  euService: both('8336', '4336'),
  domesticReverseCharge: both('8337', '4337'),
  export: both('8120', '4120'),
  notTaxable: both('8338', '4338'),
  smallBusiness: both('8192', '4184'),
  exempt: both('8100', '4100'),
  margin19: both('8191', '4136'),
  margin0: both('8193', '4138'),
  vouchers: both('1796', '3786'),
  passThrough: both('1590', '1370'),
  cashDiscount19: both('8736', '4736'),
  cashDiscount7: both('8731', '4731'),
  badDebt19: both('2406', '6936'),
  badDebt7: both('2401', '6931'),
  writeOff: both('2400', '6930'),
  downPayment19: both('1718', '3272'),
  downPayment7: both('1711', '3260'),
  downPayment0: both('1710', '3250'),
};

export const MONEY_ACCOUNTS = {
  bank: both('1200', '1800'),
  cashBox: both('1000', '1600'),
  clearing: both('1201', '1801'),
  otherClearing: both('1202', '1802'),
  transit: both('1360', '1460'),
  interim: both('1590', '1370'),
  fees: both('4970', '6855'),
  reverseChargeFees: both('3123', '5923'),
  exchangeLoss: both('2150', '6880'),
  exchangeGain: both('2660', '4840'),
  interest: both('2650', '7100'),
};

export const DATEV_ACCOUNTS = { ...REVENUE_ACCOUNTS, ...MONEY_ACCOUNTS };

export type RevenueAccountKey = keyof typeof REVENUE_ACCOUNTS;
export type AccountKey = keyof typeof DATEV_ACCOUNTS;
