import type { PaymentMethod, TaxCase } from '../../domain/invoice.js';
import type { DatevSettingsDto, RevenueAccountKey } from '../../tenants/datev-settings.dto.js';

const DEFAULT_DEBTOR = '10000';
const OSS_GOODS_TAX_KEY = '240';

const REVENUE_ACCOUNTS: Record<string, { SKR03: string; SKR04: string }> = {
  domestic19: { SKR03: '8400', SKR04: '4400' },
  domestic7: { SKR03: '8300', SKR04: '4300' },
  domestic16: { SKR03: '8340', SKR04: '4340' },
  domestic5: { SKR03: '8333', SKR04: '4333' },
  oss: { SKR03: '8320', SKR04: '4320' },
  zeroRated: { SKR03: '8290', SKR04: '4290' },
  intraEuGoods: { SKR03: '8125', SKR04: '4125' },
  euService: { SKR03: '8336', SKR04: '4336' },
  domesticReverseCharge: { SKR03: '8337', SKR04: '4337' },
  export: { SKR03: '8120', SKR04: '4120' },
  notTaxable: { SKR03: '8338', SKR04: '4338' },
  smallBusiness: { SKR03: '8192', SKR04: '4184' },
  exempt: { SKR03: '8100', SKR04: '4100' },
};

/** A tenant's DATEV settings with every default filled in. */
export class Books {
  readonly chart: 'SKR03' | 'SKR04';
  readonly fiscalYearStart: string;
  readonly accountLength: number;

  constructor(readonly settings: DatevSettingsDto = {}) {
    this.chart = settings.chart ?? 'SKR03';
    this.fiscalYearStart = settings.fiscalYearStart ?? '01-01';
    this.accountLength = settings.accountLength ?? 4;
  }

  /** Personal accounts have one digit more than general ledger accounts. */
  debtor(method: PaymentMethod | null): string {
    const { accounts } = this.settings;
    return (method && accounts?.[method]) ?? accounts?.debtor ?? DEFAULT_DEBTOR.padEnd(this.accountLength + 1, '0');
  }

  /** The default accounts apply their VAT by themselves and refuse a tax key, except the one for OSS. */
  revenue(taxCase: TaxCase, vatRatePercent: number): { account: string; taxKey: string } {
    const key = (taxCase === 'domestic' ? `domestic${vatRatePercent}` : taxCase) as RevenueAccountKey;
    const { accounts, taxKeys } = this.settings;
    return {
      account: accounts?.[key] ?? REVENUE_ACCOUNTS[key]![this.chart].padEnd(this.accountLength, '0'),
      taxKey: taxKeys?.[key] ?? (key === 'oss' ? OSS_GOODS_TAX_KEY : ''),
    };
  }
}
