import { IsOptional, Max, MaxLength, Min } from 'class-validator';
import type { Day } from '../../domain/calendar.js';
import {
  SUPPLIES,
  TAX_CASES,
  VAT_CATEGORIES,
  type Supply,
  type TaxCase,
  type VatCategory,
} from '../../domain/invoice.js';
import type { Fault } from '../../domain/rule-violation.js';
import { TAX_CASE_FACTS } from '../../domain/tax-case.js';
import { day } from '../../http/input/day-form.js';
import { Field } from '../../http/input/field.js';
import { object } from '../../http/input/nested-forms.js';
import { decimal } from '../../http/input/number-forms.js';
import type { Form } from '../../http/input/reading.js';
import { choice, text } from '../../http/input/text-forms.js';
import { faulty, invalid } from '../../http/problem.js';
import { ISSUE_WHEN, type IssueWhen } from '../mapping/shop-orders.js';
import type { Vat } from '../mapping/vat.js';
import type { SetUpContext, SourceSettings } from '../source.js';

export class VatDto {
  @Field(choice(VAT_CATEGORIES), 'That of the tax case, or else "S", unless given.')
  @IsOptional()
  vatCategory?: VatCategory;

  @Field(decimal(2), { example: 19 }) @IsOptional() @Min(0) @Max(27) vatRatePercent?: number;
  @Field(choice(TAX_CASES)) @IsOptional() taxCase?: TaxCase;
  @Field(text) @IsOptional() @MaxLength(500) exemptionReason?: string;
}

/** What every source's connection takes. */
export class ConnectionDto {
  @Field(day, 'Nothing that fell due earlier is invoiced. The day of connecting, unless given.')
  @IsOptional()
  startsOn?: Day;

  @Field(object(VatDto), 'The VAT that is included in a price on which the source charged none.')
  @IsOptional()
  defaultVat?: VatDto;

  @Field(choice(SUPPLIES), "What is sold, where the source does not tell. The tenant's setting, unless given.")
  @IsOptional()
  supplies?: Supply;
}

/** People leave out the scheme, and copy whatever page of the shop's admin they are on. */
const shopAddress: Form<string> = {
  read(value, reading) {
    const given = text.read(value, reading);
    if (given === undefined) return undefined;
    const url = URL.parse(given.includes('://') ? given : `https://${given}`);
    if (!url || !/^https?:$/.test(url.protocol)) return reading.refuse("Must be the shop's https:// address.");
    if (url.username || url.password) return reading.refuse('May hold no password.');
    return url.origin + url.pathname.replace(/(\/(wp-admin|wp-json|admin)(\/.*)?|\/+)$/, '');
  },
  schema: { type: 'string', format: 'uri' },
};

export class ShopConnectionDto extends ConnectionDto {
  @Field(shopAddress, { example: 'https://shop.example.com' }) @MaxLength(500) url!: string;

  @Field(choice(ISSUE_WHEN), {
    default: 'paid',
    description: 'With `paid`, an order that is fulfilled first is invoiced then, as an open invoice.',
  })
  issueWhen?: IssueWhen;
}

export interface ShopSettings extends SourceSettings {
  url: string;
  issueWhen: IssueWhen;
}

/** The old secrets fill in for those that are left out, but are never sent to another address. */
export function shopSetUp<Secrets extends object>(
  given: ShopConnectionDto & Partial<Secrets>,
  names: readonly (keyof Secrets)[],
  before: SetUpContext<ShopSettings, Secrets>['before'],
  missingOf: (secrets: Partial<Secrets>) => string[],
) {
  const { url, issueWhen = 'paid', supplies } = given;
  const entered = Object.fromEntries(names.flatMap((name) => (given[name] ? [[name, given[name]]] : []))) as Secrets;
  const keeps = before?.settings.url === url && missingOf(entered).length > 0;
  const secrets = { ...(keeps && before.secrets()), ...entered };
  const message = before && !keeps ? 'Is required again, since the url has changed.' : 'Is required.';
  const faults = missingOf(secrets).map((path): Fault => ({ path, message }));
  if (faults.length > 0) throw invalid(faults);
  return { settings: { url, issueWhen, supplies }, secrets };
}

export function checkedVat(given: VatDto | undefined): Vat | undefined {
  if (!given) return undefined;
  const vatCategory = given.vatCategory ?? (given.taxCase ? TAX_CASE_FACTS[given.taxCase].category : 'S');
  if ((vatCategory === 'S') === (given.vatRatePercent ?? 0) > 0) return { ...given, vatCategory };
  const message =
    'Category "S" needs a rate above 0. A sale without VAT needs the category that says why, and no rate.';
  throw faulty(422, 'RULE_VIOLATION', [{ path: 'defaultVat.vatRatePercent', message }]);
}
