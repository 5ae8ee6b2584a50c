import type { Adjustment, Line, TaxTreatment } from '../../domain/invoice.js';
import { lineDiscountReason, present, withPercent } from '../remarks.js';
import { unitName } from '../unit-names.js';
import type { Letter } from './letter.js';
import { showsVat, vatMarker } from './vat-notes.js';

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

/** The lines, then the discounts and charges on the whole document, all as they were priced. */
export function bodyRows(letter: Letter): Row[] {
  const { lines, discounts, charges } = letter.draft;
  return [
    ...lines.map((line, index) => lineRow(letter, line, index)),
    ...discounts.flatMap((discount) => adjustmentRows(letter, discount, -1)),
    ...charges.flatMap((charge) => adjustmentRows(letter, charge, 1)),
  ];
}

function lineRow(letter: Letter, line: Line, index: number): Row {
  const { wording } = letter;
  const { words } = wording;
  const unit = unitName(line.unitCode, wording.language);
  const quantity = (value: number) => (unit ? `${wording.number(value)} ${unit}` : wording.number(value));
  return {
    position: String(index + 1),
    name: line.name,
    details: present(
      line.description,
      line.sku && `${words.sku} ${line.sku}`,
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

function adjustmentRows(letter: Letter, { reason, percent, parts }: Adjustment, sign: 1 | -1): Row[] {
  const { wording } = letter;
  const shares = parts.length > 1 ? parts.filter((part) => part.amountCents !== 0) : parts;
  return shares.map((part) => ({
    position: '',
    name: withPercent(reason, percent, wording),
    details: shares.length > 1 ? [wording.words.share] : [],
    figures: ['', '', rate(letter, part), wording.money(sign * part.amountCents)],
  }));
}

function rate({ draft, wording }: Letter, treatment: TaxTreatment): string {
  if (!showsVat(draft)) return '';
  const taxed = treatment.vatCategory === 'S' || treatment.vatCategory === 'Z';
  return (taxed ? wording.percent(treatment.vatRatePercent) : '–') + vatMarker(draft, treatment);
}
