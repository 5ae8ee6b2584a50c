import { addDays, type Day } from '../calendar.js';
import type { Fault } from '../rule-violation.js';

/** In units of the currency per EUR. */
export interface DatedRate {
  day: Day;
  rate: number;
}

/** The ECB publishes on working days, so a week spans any holidays. */
export const MAX_RATE_AGE_DAYS = 7;
const TOLERANCE = 0.1;
const COARSE_FACTOR = 3;

/** About what a euro has bought since 2021, for want of a day's rate. A falling currency has a range. */
const COARSE_RATES = new Map(
  `AED:4.1 ALL:105 AMD:450 ARS:110-2000 AUD:1.65 AZN:1.9 BAM:1.96 BDT:120 BGN:1.96 BRL:6 CAD:1.5 CHF:0.96 CLP:1000
   CNY:7.8 COP:4500 CRC:600 CZK:25 DKK:7.46 DOP:65 DZD:150 EGP:18-60 GBP:0.86 GEL:3.1 GHS:7-17 HKD:8.7 HUF:385
   IDR:17500 ILS:3.8 INR:95 ISK:145 JPY:160 KES:145 KRW:1500 KZT:540 LKR:320 MAD:10.8 MDL:20 MKD:61.5 MUR:50 MXN:21
   MYR:4.8 NGN:470-1800 NOK:11.3 NZD:1.85 PEN:4.1 PHP:64 PKR:290 PLN:4.4 QAR:4.1 RON:5 RSD:117 RUB:92 SAR:4.2 SEK:11
   SGD:1.48 THB:38 TRY:10-60 TWD:35 TZS:2800 UAH:44 USD:1.12 UYU:45 UZS:13500 VND:28000 XAF:656 XOF:656 XPF:119 ZAR:19.5`
    .split(/\s+/)
    .map((entry) => [entry.slice(0, 3), entry.slice(4).split('-').map(Number)]),
);

/** The ECB's reference rates that are at hand. */
export class ReferenceRates {
  private readonly byDay = new Map<Day, Record<string, number>>();

  set(day: Day, rates: Record<string, number>): void {
    this.byDay.set(day, rates);
  }

  has(day: Day): boolean {
    return this.byDay.has(day);
  }

  /** Whether nothing is left to learn about a day: the rates of that one are known, or those on both sides of it. */
  spans(day: Day): boolean {
    const hasWithinHolidays = (step: number) => [1, 2, 3, 4].some((days) => this.has(addDays(day, days * step)));
    return this.has(day) || (hasWithinHolidays(-1) && hasWithinHolidays(1));
  }

  /** The newest one on that day or in the week before. With a `step` of 1, the first on that day or after. */
  near(currency: string, day: Day, step: 1 | -1 = -1): DatedRate | undefined {
    for (let age = 0; age <= MAX_RATE_AGE_DAYS; age++) {
      const published = addDays(day, age * step);
      const rate = this.byDay.get(published)?.[currency];
      if (rate) return { day: published, rate };
    }
    return undefined;
  }
}

/** The law takes the rate of the supply (§ 16 Abs. 6 UStG). For one still to come, that of the invoice must do. */
export function rateDayOf(supplyDate: Day, issueDate: Day): Day {
  return supplyDate < issueDate ? supplyDate : issueDate;
}

/** Whether its inverse is nearer to the coarse rate. Close to parity, only a day's rate can tell. */
export function mayBeInverted(currency: string, rate: number): boolean {
  return Math.log(rate) * Math.log(COARSE_RATES.get(currency)?.[0] ?? 1) < 0;
}

/** A rate that cannot be meant: the wrong way round, of another currency, or with its point misplaced. */
export function implausibleRate(currency: string, rate: number, references: DatedRate[]): Fault | undefined {
  const [reference] = references;
  const coarse = COARSE_RATES.get(currency);
  const fits = reference
    ? (given: number) => references.some((known) => Math.abs(given / known.rate - 1) <= TOLERANCE)
    : (given: number) => !coarse || (given >= coarse[0]! / COARSE_FACTOR && given <= coarse.at(-1)! * COARSE_FACTOR);
  if (fits(rate)) return undefined;
  const known = reference ? `${reference.rate} ${currency} on ${reference.day}` : `about ${coarse?.at(-1)} ${currency}`;
  const hint = fits(1 / rate) ? ' It is the wrong way round.' : '';
  return {
    path: 'exchangeRate',
    message: `1 EUR was ${known}, not ${rate}.${hint} Send how many ${currency} make 1 EUR.`,
  };
}
