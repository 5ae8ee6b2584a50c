import type { Day } from '../../calendar.js';
import type { Invoice } from '../../invoice.js';
import type { Label, Part } from './parts.js';
import { printedParts, signedParts, Standing, type History, type Sale } from './sale.js';
import { dueDays } from './supply-days.js';
import { badDebtsOf, taxableAsOf, VAT_BASES } from './taxable.js';

/** What is not yet due, on each basis. */
export const WAITING = VAT_BASES.map((basis) => `waiting_${basis}` as const);

/** Each is a net amount and its VAT, in EUR. `foreign` is OSS in the sale's own currency. */
export const MEASURES = [...VAT_BASES, ...WAITING, 'bad_debt', 'foreign', 'journal'] as const;
export type Measure = (typeof MEASURES)[number];

/** The names of a movement's figures, in their order. */
export const FIGURES = [...MEASURES.flatMap((measure) => [`${measure}_net`, `${measure}_vat`]), 'documents'];

const PLACES = Object.fromEntries(MEASURES.map((measure, index) => [measure, 2 * index])) as Record<Measure, number>;
const BASES = VAT_BASES.map((basis, at) => ({ basis, counting: PLACES[basis], waiting: PLACES[WAITING[at]!] }));
const NO_FIGURES = FIGURES.map(() => 0);

/** What changed under a label on a day. */
export interface Movement {
  day: Day;
  label: Label;
  figures: number[];
}

export function figuresOf({ figures }: Movement, measure: Measure) {
  return { netCents: figures[PLACES[measure]]!, vatCents: figures[PLACES[measure] + 1]! };
}

export function hasAny({ figures }: Pick<Movement, 'figures'>, measures: readonly Measure[]): boolean {
  return measures.some((measure) => figures[PLACES[measure]] || figures[PLACES[measure] + 1]);
}

/** A movement with all its other figures at 0. */
export function onlyOf(movement: Movement, measures: readonly Measure[]): Movement {
  const figures = NO_FIGURES.slice();
  for (const measure of measures) {
    const place = PLACES[measure];
    [figures[place], figures[place + 1]] = [movement.figures[place]!, movement.figures[place + 1]!];
  }
  return { ...movement, figures };
}

/** Sums of movements by day and label. */
export class Movements {
  private readonly days = new Map<Day, Map<string, Movement>>();

  /** Without those that came to nothing. */
  list(): Movement[] {
    const movements = [];
    for (const labels of this.days.values()) {
      for (const movement of labels.values()) if (movement.figures.some(Boolean)) movements.push(movement);
    }
    return movements;
  }

  add({ day, label, figures }: Movement, times = 1): void {
    const sums = this.figuresAt(day, label);
    for (let index = 0; index < sums.length; index++) sums[index]! += times * figures[index]!;
  }

  addParts(day: Day, measure: Measure, parts: Part[], times = 1): void {
    this.addAt(day, PLACES[measure], parts, times);
  }

  /** All that a sale moves, on every basis. `versions` are those of `history`. */
  addSale({ documents }: History, versions: Sale[], times = 1, days = countingDays(versions)): void {
    for (let index = 0; index < days.length; index++) {
      const [day, next] = [days[index]!, days[index + 1]];
      const standing = new Standing(versions.at(-1)!, day);
      for (const { basis, counting, waiting } of BASES) {
        const { counted, notYetDue } = taxableAsOf(versions, day, basis, standing);
        this.hold(day, next, counting, counted, times);
        this.hold(day, next, waiting, notYetDue, times);
        if (basis === 'supply' && standing.sale.invoice.exchangeRate)
          this.hold(day, next, PLACES.foreign, inOwnCurrency(counted), times);
      }
      this.hold(day, next, PLACES.bad_debt, badDebtsOf(standing), times);
    }
    for (const document of documents) {
      const parts = journalParts(document, versions[0]!);
      this.addAt(document.issueDate, PLACES.journal, parts, times);
      if (parts[0]) this.figuresAt(document.issueDate, parts[0].label)[FIGURES.length - 1]! += times;
    }
  }

  /** What holds from a day on is added there, and taken off again on the day of the next value. */
  private hold(day: Day, next: Day | undefined, place: number, parts: Part[], times: number): void {
    this.addAt(day, place, parts, times);
    if (next) this.addAt(next, place, parts, -times);
  }

  private addAt(day: Day, place: number, parts: Part[], times: number): void {
    for (const { label, netEurCents, vatEurCents } of parts) {
      if (netEurCents === 0 && vatEurCents === 0) continue;
      const figures = this.figuresAt(day, label);
      figures[place]! += times * netEurCents;
      figures[place + 1]! += times * vatEurCents;
    }
  }

  private figuresAt(day: Day, label: Label): number[] {
    let labels = this.days.get(day);
    if (!labels) this.days.set(day, (labels = new Map()));
    let movement = labels.get(label.key);
    if (!movement) labels.set(label.key, (movement = { day, label, figures: NO_FIGURES.slice() }));
    return movement.figures;
  }
}

/** The parts in a foreign currency, with those amounts in place of the ones in EUR. */
export function inOwnCurrency(parts: Part[]): Part[] {
  return parts
    .filter(({ label }) => label.currency !== 'EUR')
    .map((part) => ({ ...part, netEurCents: part.grossCents - part.vatCents, vatEurCents: part.vatCents }));
}

/** As printed, so without the VAT on a margin. */
function journalParts(document: Invoice, first: Sale): Part[] {
  if (!document.vatBreakdown.some(({ marginCents }) => marginCents)) return printedParts(document, first);
  const groups = document.vatBreakdown.map((group) => (group.marginCents ? { ...group, marginCents: 0 } : group));
  return signedParts(document, groups);
}

/** Every day on which what is taxable of a sale can change, in order. */
export function countingDays(versions: Sale[]): Day[] {
  const days: Day[] = [];
  const add = (day: Day) => days.includes(day) || days.push(day);
  for (const sale of versions) {
    add(sale.invoice.issueDate);
    for (const { label } of sale.invoiced) dueDays(sale, label).forEach(add);
  }
  versions.at(-1)?.credits.forEach(({ document }) => add(document.issueDate));
  versions[0]?.settlements.forEach(({ day }) => add(day));
  return days.length > 1 ? days.sort() : days;
}
