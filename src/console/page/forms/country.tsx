import { COUNTRY_CODES } from '../../../domain/codes.js';
import { countryName, locale } from '../core/format.js';
import { t } from '../core/language.js';
import type { FieldProps } from './field.js';
import { Select, type Option } from './inputs.js';

const lists = new Map<string, Option[]>();

function countries(): Option[] {
  if (!lists.has(locale())) {
    const codes = new Set([...COUNTRY_CODES].map((code) => (code === '1A' ? 'XK' : code)));
    const named = [...codes].map((code): Option => [code, countryName(code)]);
    lists.set(
      locale(),
      named.sort(([, one], [, other]) => one.localeCompare(other, locale())),
    );
  }
  return lists.get(locale())!;
}

export const Country = (props: Omit<FieldProps, 'label'>) => (
  <Select label={t('Land', 'Country')} options={[[null, ''], ...countries()]} {...props} />
);
