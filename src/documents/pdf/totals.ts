import type { Deduction, VatGroup } from '../../domain/invoice.js';
import { sumOf } from '../../domain/money.js';
import { grossOf, sameRate } from '../../domain/vat.js';
import type { Letter } from './letter.js';
import type { Sum } from './sums.js';
import { isTaxed, showsVat, vatMarker } from './vat-notes.js';

/** A final invoice shows the whole supply, each down payment with its VAT, and the remainder (§ 14 Abs. 5 UStG). */
export function totalsOf(letter: Letter): Sum[] {
  const { draft, wording } = letter;
  const { words } = wording;
  const { type, vatBreakdown, deducts } = draft;
  if (!deducts) return [...amountSums(letter, words.totals[type], vatBreakdown), ...paymentSums(letter)];

  const deducted = deducts.flatMap((deduction) => deduction.vatBreakdown);
  const whole = vatBreakdown.map((rate) => {
    const groups = [rate, ...deducted.filter((group) => sameRate(group, rate))];
    return { ...rate, netCents: sumOf(groups, (g) => g.netCents), vatCents: sumOf(groups, (g) => g.vatCents) };
  });
  const label = type === 'invoice' ? words.remainder : words.totals[type];
  return [
    ...amountSums(letter, words.wholeSupply, whole.filter(grossOf)),
    ...deducts.flatMap((deduction) => deductionSums(letter, deduction)),
    { label, amount: wording.money(draft.totals.grossCents), strong: true },
    ...includedVat(letter, vatBreakdown),
    ...paymentSums(letter),
  ];
}

function amountSums(letter: Letter, label: string, groups: VatGroup[]): Sum[] {
  const { draft, wording } = letter;
  const { words } = wording;
  const total = { label, amount: wording.money(sumOf(groups, grossOf)), strong: true };
  if (!showsVat(draft)) return [total];
  const net = { label: words.netTotal, amount: wording.money(sumOf(groups, (group) => group.netCents)) };
  if (draft.pricesIncludeVat) return [total, ...includedVat(letter, groups), { ...net, aside: true }];
  return [net, ...groups.map((group) => vatSum(letter, group, words.vatOn)), total];
}

function includedVat(letter: Letter, groups: VatGroup[]): Sum[] {
  if (!showsVat(letter.draft)) return [];
  return groups.map((group) => ({ ...vatSum(letter, group, letter.wording.words.vatIncluded), aside: true }));
}

function vatSum({ draft, wording }: Letter, group: VatGroup, labelOf: (rate: string, net: string) => string): Sum {
  const net = wording.money(group.netCents);
  const marker = vatMarker(draft, group);
  // Under the margin scheme the price holds VAT, which the invoice may neither show nor deny.
  const untaxed = group.taxCase === 'margin' ? wording.words.marginScheme : wording.words.withoutVat;
  if (!isTaxed(group)) return { label: untaxed(net) + marker, amount: '–' };
  return { label: labelOf(wording.percent(group.vatRatePercent) + marker, net), amount: wording.money(group.vatCents) };
}

function deductionSums(letter: Letter, { number, issueDate, paidOn, vatBreakdown }: Deduction): Sum[] {
  const { wording } = letter;
  const { words } = wording;
  return [
    { label: words.deduction(number, wording.day(issueDate)), amount: wording.money(-sumOf(vatBreakdown, grossOf)) },
    { label: words.receivedOn(wording.day(paidOn)), amount: '', aside: true },
    ...includedVat(letter, vatBreakdown),
  ];
}

function paymentSums({ draft, wording }: Letter): Sum[] {
  const { words } = wording;
  if (draft.payments.length === 0) return [];
  const payments = draft.payments.map(({ paidOn, method, amountCents }) => ({
    label: `${words.paidOn(wording.day(paidOn))} (${words.methods[method]})`,
    amount: wording.money(-amountCents),
  }));
  return [...payments, { label: words.due, amount: wording.money(draft.totals.dueCents), strong: true }];
}
