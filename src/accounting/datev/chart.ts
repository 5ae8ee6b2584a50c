import type { StoredPosting } from '../../books/rows/posting-rows.js';
import type { PaymentMethod } from '../../domain/invoice.js';
import type { Fault } from '../../domain/rule-violation.js';
import {
  DATEV_ACCOUNTS,
  REVENUE_ACCOUNTS,
  type AccountKey,
  type RevenueAccountKey,
} from '../../tenants/datev-accounts.js';
import type { DatevSettingsDto } from '../../tenants/datev-settings.dto.js';

const OSS_GOODS_TAX_KEY = '240';

/** What has no account of its own with that VAT goes against the sale's revenue account. */
function accountKeyOf({ kind, taxCase, vatRatePercent }: StoredPosting): RevenueAccountKey {
  const byRate = taxCase === 'domestic' || taxCase === 'margin';
  const revenue = taxCase === 'voucher' ? 'vouchers' : byRate ? `${taxCase}${vatRatePercent}` : taxCase;
  const isDownPayment = kind === 'advance' || kind === 'deducted';
  const special = `${isDownPayment ? 'downPayment' : kind}${vatRatePercent}`;
  if (isDownPayment && vatRatePercent === 0 && taxCase !== 'oss') return 'downPayment0';
  if (taxCase === 'passThrough' && kind !== 'revenue') return 'writeOff';
  return (taxCase === 'domestic' && special in REVENUE_ACCOUNTS ? special : revenue) as RevenueAccountKey;
}

/** A tenant's DATEV settings with every default filled in. */
export class Chart {
  readonly name: 'SKR03' | 'SKR04';
  readonly fiscalYearStart: string;
  readonly accountLength: number;
  /** Personal accounts have one digit more than general ledger accounts. */
  readonly firstDebtor: number;

  constructor(readonly settings: DatevSettingsDto = {}) {
    this.name = settings.chart ?? 'SKR03';
    this.fiscalYearStart = settings.fiscalYearStart ?? '01-01';
    this.accountLength = settings.accountLength ?? 4;
    this.firstDebtor = 10 ** this.accountLength;
  }

  account(key: AccountKey): string {
    return this.settings.accounts?.[key] ?? DATEV_ACCOUNTS[key][this.name].padEnd(this.accountLength, '0');
  }

  collectiveDebtor(method: PaymentMethod | null): string {
    const { accounts } = this.settings;
    return (method && accounts?.[method]) ?? accounts?.debtor ?? String(this.firstDebtor);
  }

  /** The default accounts apply their VAT by themselves and refuse a tax key, except the one for OSS. */
  accountFor(posting: StoredPosting): { contraAccount: string; taxKey: string } {
    const key = accountKeyOf(posting);
    const taxKey = this.settings.taxKeys?.[key] ?? (key === 'oss' ? OSS_GOODS_TAX_KEY : '');
    return { contraAccount: this.account(key), taxKey };
  }

  /** `isConnected`: the provider's fees and payouts are in the books, so no other's money may share its account. */
  clearing(provider: string | undefined, isConnected: boolean): string {
    const own = this.settings.clearingAccounts?.find((entry) => entry.provider === provider);
    return own?.account ?? this.account(isConnected ? 'clearing' : 'otherClearing');
  }

  /** The accounts that DATEV would refuse. */
  accountFaults(): Fault[] {
    const { accounts = {}, clearingAccounts = [] } = this.settings;
    const named = [
      ...Object.entries(accounts).map(
        ([key, account]) => [`accounts.${key}`, account, !(key in DATEV_ACCOUNTS)] as const,
      ),
      ...clearingAccounts.map(({ account }, index) => [`clearingAccounts[${index}].account`, account, false] as const),
    ];
    return named.flatMap(([name, account, isDebtor]) => {
      const most = this.accountLength + Number(isDebtor);
      const tooLong = `With an accountLength of ${this.accountLength} it can have at most ${most} digits.`;
      const message = Number(account) === 0 ? 'DATEV has no account 0.' : account?.length > most && tooLong;
      return message ? { path: `datev.${name}`, message } : [];
    });
  }

  /** What keeps an export from being made. */
  faults(): Fault[] {
    const missing = (['adviserNumber', 'clientNumber'] as const).filter((name) => this.settings[name] === undefined);
    const message = 'DATEV needs it to find the books. Set it with PATCH /v1/settings.';
    return [...missing.map((name) => ({ path: `datev.${name}`, message })), ...this.accountFaults()];
  }
}
