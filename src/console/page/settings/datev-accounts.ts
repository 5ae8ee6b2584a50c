import type { Schemas } from 'einmal/client';
import type { Words } from '../core/language.js';
import { PAYMENT_METHODS, TAX_CASES } from '../words/names.js';

type Datev = Required<Schemas['DatevSettingsDto']>;

const prefixed = <Name extends string>(table: Record<Name, Words>, de: string, en: string) =>
  Object.fromEntries(
    Object.entries<Words>(table).map(([name, words]) => [name, [`${de}: ${words[0]}`, `${en}: ${words[1]}`]]),
  ) as unknown as Record<Name, Words>;

const { domestic: _, ...OTHER_CASES } = TAX_CASES;

export const TAX_KEYS = {
  domestic19: ['Inland 19 %', 'Domestic 19%'],
  domestic7: ['Inland 7 %', 'Domestic 7%'],
  domestic16: ['Inland 16 %', 'Domestic 16%'],
  domestic5: ['Inland 5 %', 'Domestic 5%'],
  ...OTHER_CASES,
} satisfies Record<keyof Datev['taxKeys'], Words>;

export const ACCOUNTS: Record<keyof Datev['accounts'], Words> = {
  debtor: ['Sammeldebitor', 'Collective debtor'],
  ...prefixed(TAX_KEYS, 'Erlöse', 'Revenue'),
  ...prefixed(PAYMENT_METHODS, 'Debitor', 'Debtor'),
};
