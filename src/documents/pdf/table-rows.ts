import type { Adjustment, Line, TaxTreatment } from '../../domain/invoice.js';
import { lineDiscountReason, percentOfBase, present, withPercent } from '../remarks.js';
import { LINE_TERMS } from '../terms/line-terms.js';
import { labelledOf } from '../terms/term.js';
import { unitName } from '../unit-names.js';
import type { Letter } from './letter.js';
import { isTaxed, showsVat, vatMarker } from './vat-notes.js';

/** One entry of the table. `figures` are quantity, unit price, VAT rate and amount. */
export interface Row {
  position: string;
  name: string;
  details: string[];
  figures: string[];
  /** A second line of small print under the figures. */
  footnotes?: string[];
}

export function headRow(letter: Letter): Row {
  const { draft, wording } = letter;
  const { words } = wording;
  const basis = draft.pricesIncludeVat ? words.gross : words.net;
  return {
    position: words.position,
    name: words.description,
    details: [],
    figures: [words.quantity, words.unitPrice, showsVat(draft) ? words.vat : '', words.amount],
    footnotes: showsVat(draft) ? ['', basis, '', basis] : undefined,
  };
}

/** The lines, then the discounts and charges, all as they were priced. Down payments are deducted under the table. */
export function bodyRows(letter: Letter): Row[] {
  const { lines, discounts, charges, deducts } = letter.draft;
  return [
    ...lines.flatMap((line, index) => (deducts && line.deducts ? [] : lineRow(letter, line, index))),
    ...discounts.flatMap((discount) => adjustmentRows(letter, discount, -1)),
    ...charges.flatMap((charge) => adjustmentRows(letter, charge, 1)),
  ];
}

function lineRow(letter: Letter, line: Line, index: number): Row {
  const { draft, wording } = letter;
  const { words } = wording;
  const { id = String(index + 1), attributes = [], listPriceCents } = line;
  const fitsColumn = /^[\d.]{1,5}$/.test(id);
  const unit = unitName(line.unitCode, wording.language);
  const quantity = (value: number) => (unit ? `${wording.number(value)} ${unit}` : wording.number(value));
  return {
    position: fitsColumn ? id : '',
    name: line.name,
    details: present(
      line.description,
      line.note,
      attributes.map(({ name, value }) => `${name}: ${value}`).join(' · '),
      !fitsColumn && `${words.position} ${id}`,
      line.sku && `${words.sku} ${line.sku}`,
      labelledOf(LINE_TERMS, line, draft, wording).join(' · '),
      listPriceCents !== undefined && `${words.listPrice} ${wording.money(listPriceCents)}`,
      line.servicePeriod && `${words.servicePeriod} ${wording.period(line.servicePeriod)}`,
      line.discountCents ? `${lineDiscountReason(line, wording)}: ${wording.money(-line.discountCents)}` : undefined,
    ),
    figures: [
      quantity(line.quantity),
      wording.money(line.unitPriceCents),
      rate(letter, line),
      wording.money(line.grossCents ?? line.netCents),
    ],
    footnotes: line.priceBaseQuantity ? ['', `${words.per} ${quantity(line.priceBaseQuantity)}`] : undefined,
  };
}

function adjustmentRows(letter: Letter, adjustment: Adjustment, sign: 1 | -1): Row[] {
  const { wording } = letter;
  const { reason, percent, baseCents, parts } = adjustment;
  const share = percentOfBase(adjustment);
  const base = share !== undefined && `${wording.percent(share)} ${wording.words.of} ${wording.money(baseCents!)}`;
  const shares = parts.length > 1 ? parts.filter((part) => part.amountCents !== 0) : parts;
  return shares.map((part) => ({
    position: '',
    name: withPercent(reason, percent, wording),
    details: present(base, shares.length > 1 && wording.words.share),
    figures: ['', '', rate(letter, part), wording.money(sign * part.amountCents)],
  }));
}

function rate({ draft, wording }: Letter, treatment: TaxTreatment): string {
  if (!showsVat(draft)) return '';
  return (isTaxed(treatment) ? wording.percent(treatment.vatRatePercent) : '–') + vatMarker(draft, treatment);
}
