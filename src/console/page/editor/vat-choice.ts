import type { Schemas } from 'einmal/client';
import { percent } from '../core/format.js';
import { nameIn, t } from '../core/language.js';
import { vatName } from '../documents/paper.js';
import type { Option } from '../forms/inputs.js';
import { TAX_CASES } from '../words/names.js';

// A choice is a VAT class, from which the service works out the case and the rate, or `CASE/CATEGORY/RATE` outright.

type Line = Partial<Schemas['LineInput']>;

const SPECIAL_CASES = [
  'exempt/E/',
  'zeroRated/Z/',
  'domesticReverseCharge/AE/',
  'voucher//',
  'passThrough//',
  'margin//',
];

/** Within Germany these are plain. Abroad, German VAT was somebody's choice, and stays. */
const GERMAN_CLASSES: Partial<Record<string, string>> = {
  'domestic/19': 'standard',
  'domestic/7': 'reduced',
  'smallBusiness/0': 'standard',
};

export function vatChoiceOf({ vatClass, taxCase, vatCategory, vatRatePercent = 0 }: Line, isAbroad: boolean): string {
  const german = isAbroad
    ? undefined
    : GERMAN_CLASSES[`${taxCase ?? (vatCategory === 'S' ? 'domestic' : '')}/${vatRatePercent}`];
  const known = vatClass ?? german ?? SPECIAL_CASES.find((choice) => choice.startsWith(`${taxCase}/`));
  return known ?? `${taxCase ?? ''}/${vatCategory ?? ''}/${vatRatePercent}`;
}

const isClass = (choice: string) => !choice.includes('/');

export const taxCaseOf = (choice: string) => (isClass(choice) ? undefined : choice.split('/')[0]);

/** Any other choice followed from where an earlier sale went, and says nothing of the next. */
export const holdsForAnyBuyer = (choice = '') => isClass(choice) || SPECIAL_CASES.includes(choice);

/** The details that belong to another choice are dropped, as their fields are no longer shown. */
export function vatFieldsOf(choice: string, { exemptionReason, ...margin }: Line): Line {
  if (isClass(choice)) return { vatClass: choice };
  const [taxCase, vatCategory, rate] = choice.split('/');
  return {
    ...({
      taxCase: taxCase || undefined,
      vatCategory: vatCategory || undefined,
      vatRatePercent: Number(rate) || undefined,
    } as Line),
    ...(taxCase === 'exempt' && { exemptionReason }),
    ...(taxCase === 'margin' && margin),
  };
}

export function vatOptions(
  { seller, vatClasses = {} }: Schemas['Session']['settings'],
  chosen: string,
  isAbroad: boolean,
): Option[] {
  const rate = (german: number) => (isAbroad ? '' : `${percent(german)} `);
  const options: Option[] = seller.smallBusiness
    ? [['standard', t('Keine (§ 19 UStG)', 'None (§ 19 UStG)')]]
    : [
        ['standard', rate(19) + t('Regelsatz', 'Standard')],
        ['reduced', rate(7) + t('Ermäßigt', 'Reduced')],
        ...Object.keys(vatClasses).map((name): Option => [name, name]),
      ];
  options.push(...SPECIAL_CASES.map((choice): Option => [choice, nameIn(TAX_CASES, taxCaseOf(choice)!)]));
  const { taxCase = 'domestic', vatRatePercent = 0 } = vatFieldsOf(chosen, {});
  if (!holdsForAnyBuyer(chosen)) options.push([chosen, vatName({ taxCase, vatRatePercent })]);
  return options;
}
