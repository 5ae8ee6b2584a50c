import type { VatGroup } from '../../domain/invoice.js';
import type { Letter } from './letter.js';
import { MM, RIGHT } from './sheets.js';
import { CELL_PADDING } from './table.js';
import { BODY, DETAIL, STRONG, widthOf } from './text-style.js';
import { showsVat, vatMarker } from './vat-notes.js';

const ROW_HEIGHT = 5.2 * MM;
const STRONG_ROW_HEIGHT = 8.5 * MM;
const MIN_WIDTH = 85 * MM;

interface Sum {
  label: string;
  amount: string;
  strong?: boolean;
  /** Explains the total, and is no step towards it. */
  aside?: boolean;
}

export function drawTotals(letter: Letter): void {
  const { sheets, palette } = letter;
  const sums = [...amountSums(letter), ...paymentSums(letter)];
  const strong = { ...STRONG, size: 10, color: palette.heading };
  const styleOf = (sum: Sum) => (sum.strong ? strong : sum.aside ? DETAIL : BODY);
  const heightOf = (sum: Sum) => (sum.strong ? STRONG_ROW_HEIGHT : ROW_HEIGHT);
  const width = sums.reduce(
    (widest, sum) => Math.max(widest, widthOf(sum.label + sum.amount, styleOf(sum)) + 10 * MM),
    MIN_WIDTH,
  );

  sheets.y += 2.5 * MM;
  sheets.keepTogether(sums.reduce((height, sum) => height + heightOf(sum), 0));
  for (const sum of sums) {
    sheets.makeRoom(heightOf(sum));
    if (sum.strong) sheets.box(palette.tint, RIGHT - width, sheets.y + 0.7 * MM, width, 7 * MM);
    const top = sheets.y + (sum.strong ? 1.7 : 0.4) * MM;
    sheets.text(sum.label, styleOf(sum), RIGHT - width + CELL_PADDING, top);
    sheets.textRight(sum.amount, styleOf(sum), RIGHT - CELL_PADDING, top);
    sheets.y += heightOf(sum);
  }
}

function amountSums(letter: Letter): Sum[] {
  const { draft, wording } = letter;
  const { words } = wording;
  const total = { label: words.totals[draft.type], amount: wording.money(draft.totals.grossCents), strong: true };
  if (!showsVat(draft)) return [total];
  const net = { label: words.netTotal, amount: wording.money(draft.totals.netCents) };
  const vat = draft.vatBreakdown.map((group) => vatSum(letter, group));
  if (!draft.pricesIncludeVat) return [net, ...vat, total];
  return [total, ...[...vat, net].map((sum) => ({ ...sum, aside: true }))];
}

function vatSum({ draft, wording }: Letter, group: VatGroup): Sum {
  const { words } = wording;
  const net = wording.money(group.netCents);
  const marker = vatMarker(draft, group);
  if (group.vatCategory !== 'S' && group.vatCategory !== 'Z')
    return { label: words.withoutVat(net) + marker, amount: '–' };
  const label = draft.pricesIncludeVat ? words.vatIncluded : words.vatOn;
  return { label: label(wording.percent(group.vatRatePercent) + marker, net), amount: wording.money(group.vatCents) };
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
