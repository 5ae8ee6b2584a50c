import type { Day } from '../calendar.js';
import type { Supply } from '../invoice.js';
import type { Region } from './places.js';

export const STANDARD_CLASSES = ['standard', 'reduced'] as const;

/** By country: a rate in percent, or the class that gives it. */
export type VatClass = Record<string, number | (typeof STANDARD_CLASSES)[number]>;

/** A tenant's own row for the table of rates. */
export interface OwnRates {
  country: string;
  region?: Region;
  from: Day;
  standard?: number;
  reduced?: number[];
}

export interface VatSettings {
  /** What a line supplies, unless it says so itself. */
  supplies?: Supply;
  vatClasses?: Record<string, VatClass>;
  vatRates?: OwnRates[];
}
