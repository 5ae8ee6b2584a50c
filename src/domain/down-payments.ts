import { balanceOf, type Account } from './account.js';
import type { Day } from './calendar.js';
import { referenceTo } from './corrections/correction-draft.js';
import { Remainder } from './corrections/remainder.js';
import { setNetAmount } from './gross-prices.js';
import type { Deduction, Draft, Language, Line, VatGroup } from './invoice.js';
import { lineOfAmount } from './line-pricing.js';
import { minorUnitDigits } from './money.js';
import type { Recipient } from './party.js';
import { clashOf } from './rate-table.js';
import type { Fault } from './rule-violation.js';
import { grossOf, sameRate, withEurAmounts } from './vat.js';
import { badDebtCentsOf } from './write-offs.js';

/** § 14 Abs. 5 UStG: without each down payment's net amount and VAT, that VAT would be owed twice. */
const WORDING = {
  de: {
    locale: 'de-DE',
    name: (number: string, day: string) => `Abzüglich Anzahlung ${number} vom ${day}`,
    received: (day: string, net: string) => `Erhalten am ${day}: ${net}`,
    vat: (rate: string, vat: string) => ` netto und ${vat} USt. (${rate} %)`,
  },
  en: {
    locale: 'en-GB',
    name: (number: string, day: string) => `Less down payment ${number} of ${day}`,
    received: (day: string, net: string) => `Received on ${day}: ${net}`,
    vat: (rate: string, vat: string) => ` net and ${vat} VAT (${rate}%)`,
  },
} satisfies Record<Language, unknown>;

/** Takes down payments off an invoice that lists the whole supply. Its totals are the caller's to work out again. */
export function deduct(draft: Draft, downPayments: Account[], faults: Fault[]): void {
  draft.deducts = [];
  downPayments.forEach((account, index) => {
    const message = deductionFault(draft, account);
    if (message)
      return void faults.push({ path: `deducts[${index}]`, message: `${account.invoice.number} ${message}` });
    const deduction = deductionOf(account);
    draft.deducts?.push(deduction);
    for (const group of deduction.vatBreakdown) {
      const line = deductionLine(draft, deduction, group);
      line.supply = account.invoice.lines.find((its) => sameRate(its, group))?.supply;
      draft.lines.push(line);
      takeOff(draft, group);
    }
  });
}

function deductionFault(draft: Draft, account: Account): string | undefined {
  const { invoice, replacedBy } = account;
  const { status, openCents } = balanceOf(account);
  if (invoice.type !== 'downPayment') return 'is no down payment. Only type "downPayment" can be deducted.';
  if (replacedBy) return `was replaced by ${replacedBy.number}. Deduct that one.`;
  if (status === 'cancelled') return 'is cancelled.';
  const unpaidCents = Math.max(openCents, 0) + badDebtCentsOf(account);
  if (unpaidCents > 0) {
    return `lacks ${unpaidCents} cents, and only what was received is deducted. Record the payment, or credit the rest.`;
  }
  if (invoice.currency !== draft.currency) return `is in ${invoice.currency}, not in ${draft.currency}.`;
  if (invoice.issueDate > draft.issueDate) return `was issued after this invoice, on ${invoice.issueDate}.`;
  if (!mayBeSameBuyer(invoice.recipient, draft.recipient))
    return `was issued to someone else, ${invoice.recipient.name}.`;
  const clash = invoice.vatBreakdown.flatMap((its) => draft.vatBreakdown.map((own) => clashOf(its, own))).find(Boolean);
  return clash && "is taxed in a way that cannot be shown beside this invoice's. Replace it first.";
}

/** Guards against a mistyped number. A buyer who has moved or married keeps one of these. */
function mayBeSameBuyer(one: Recipient, other: Recipient): boolean {
  const fields = ['name', 'street', 'email', 'vatId', 'customerNumber'] as const;
  return !one.name || fields.some((field) => one[field] && one[field].toLowerCase() === other[field]?.toLowerCase());
}

function deductionOf({ invoice, corrections, payments }: Account): Deduction {
  const remainder = new Remainder(invoice, corrections);
  const received = payments.filter(({ amountCents, method }) => amountCents > 0 && method !== 'writeOff');
  const { id, number, issueDate } = referenceTo(invoice);
  return {
    id,
    number,
    issueDate,
    paidOn:
      received
        .map(({ paidOn }) => paidOn)
        .sort()
        .at(-1) ?? issueDate,
    vatBreakdown: remainder.groups().filter((group) => grossOf(group) !== 0),
  };
}

function deductionLine(draft: Draft, { number, issueDate, paidOn }: Deduction, group: VatGroup): Line {
  const { currency, pricesIncludeVat } = draft;
  const { locale, name, received, vat } = WORDING[draft.language];
  const digits = minorUnitDigits(currency);
  const day = (iso: Day) => Temporal.PlainDate.from(iso).toLocaleString(locale, { dateStyle: 'medium' });
  const money = (cents: number) =>
    `${(cents / 10 ** digits).toLocaleString(locale, { minimumFractionDigits: digits })} ${currency}`;

  const line = lineOfAmount(
    name(number, day(issueDate)),
    0 - (pricesIncludeVat ? grossOf(group) : group.netCents),
    group,
  );
  if (pricesIncludeVat) setNetAmount(line, 0 - group.netCents, currency);
  const ownVat =
    group.vatCategory === 'S' ? vat(group.vatRatePercent.toLocaleString(locale), money(group.vatCents)) : '';
  return Object.assign(line, { description: received(day(paidOn), money(group.netCents)) + ownVat, deducts: number });
}

/** The remainder is converted at the final invoice's rate, while the down payment keeps its own. */
function takeOff(draft: Draft, deducted: VatGroup): void {
  let group = draft.vatBreakdown.find((own) => sameRate(own, deducted));
  if (!group) draft.vatBreakdown.push((group = { ...deducted, netCents: 0, vatCents: 0, marginCents: undefined }));
  group.netCents -= deducted.netCents;
  group.vatCents -= deducted.vatCents;
  if (deducted.marginCents !== undefined) group.marginCents = (group.marginCents ?? 0) - deducted.marginCents;
  withEurAmounts(group, draft);
}
