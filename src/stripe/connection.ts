import { ArrayMinSize, IsOptional, Matches, Max, Min } from 'class-validator';
import type { Fault } from '../domain/rule-violation.js';
import { Field } from '../http/input/field.js';
import { list } from '../http/input/nested-forms.js';
import { integer } from '../http/input/number-forms.js';
import { choice, secret } from '../http/input/text-forms.js';
import { faulty, invalid } from '../http/problem.js';
import type { ConnectionAnswer } from '../sales/connection/connection-health.js';
import { ConnectionDto } from '../sales/connection/connection.dto.js';
import type { Connection, SourceSettings } from '../sales/source.js';

export const GRACE_SECONDS = 600;

export class StripeConnectionDto extends ConnectionDto {
  @Field(secret, 'A restricted key that may read. Required the first time; left out later, it stays.')
  @IsOptional()
  @Matches(/^[rs]k_[\x21-\x7e]{1,500}$/, { message: 'Must be a restricted key (rk_…) or a secret key (sk_…).' })
  apiKey?: string;

  @Field(list(secret, 5), 'Two while one is being rolled. Required the first time; left out later, they stay.')
  @IsOptional()
  @ArrayMinSize(1, { message: 'Needs a secret.' })
  webhookSecrets?: string[];

  @Field(choice(['stripe', 'shop']), 'The side that decides what is invoiced.') issuer!: 'stripe' | 'shop';

  @Field(integer, { default: GRACE_SECONDS, description: 'How long a payment waits before it counts as bare.' })
  @Min(0)
  @Max(86_400)
  graceSeconds?: number;
}

export interface StripeAnswer extends ConnectionAnswer {
  issuer: 'stripe' | 'shop';
  graceSeconds: number;
}

export interface StripeSecrets {
  apiKey: string;
  webhookSecrets: string[];
}

export type StripeConnection = Connection<SourceSettings, StripeSecrets>;

export function checkedSecrets({ apiKey, webhookSecrets }: Partial<StripeSecrets>, livemode: boolean): StripeSecrets {
  const faults: Fault[] = [];
  if (!apiKey) faults.push({ path: 'apiKey', message: 'Is required.' });
  if (!webhookSecrets) faults.push({ path: 'webhookSecrets', message: 'Is required.' });
  webhookSecrets?.forEach((secret, index) => {
    if (/^whsec_\S{1,500}$/.test(secret)) return;
    faults.push({ path: `webhookSecrets[${index}]`, message: "Must be the endpoint's signing secret (whsec_…)." });
  });
  if (!apiKey || !webhookSecrets || faults.length > 0) throw invalid(faults);
  if (apiKey.startsWith(livemode ? '_test_' : '_live_', 2)) {
    const message = livemode ? 'A live tenant needs a live key.' : 'A sandbox tenant needs a test key.';
    throw faulty(422, 'STRIPE_MODE_MISMATCH', [{ path: 'apiKey', message }]);
  }
  return { apiKey, webhookSecrets };
}
