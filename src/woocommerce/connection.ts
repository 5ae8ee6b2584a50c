import { ArrayMinSize, IsOptional, Matches } from 'class-validator';
import { Field } from '../http/input/field.js';
import { list } from '../http/input/nested-forms.js';
import { secret } from '../http/input/text-forms.js';
import { ShopConnectionDto, type ShopSettings } from '../sales/connection/connection.dto.js';
import type { Connection } from '../sales/source.js';

const KEPT = 'Required the first time; left out later, it stays.';

export class WooCommerceConnectionDto extends ShopConnectionDto {
  @Field(secret, `Of a REST API key that may read. ${KEPT}`)
  @IsOptional()
  @Matches(/^ck_[\w-]{1,200}$/, { message: 'Must be the consumer key (ck_…).' })
  consumerKey?: string;

  @Field(secret, KEPT)
  @IsOptional()
  @Matches(/^cs_[\w-]{1,200}$/, { message: 'Must be the consumer secret (cs_…).' })
  consumerSecret?: string;

  @Field(list(secret, 5), `The secrets of the shop's webhooks. ${KEPT}`)
  @IsOptional()
  @ArrayMinSize(1, { message: 'Needs a secret.' })
  webhookSecrets?: string[];
}

/** How the shop's host lets the API be reached. It is found out on connecting. */
export interface Access {
  /** The host drops the Authorization header. */
  keyInQuery?: boolean;
  /** WordPress has plain permalinks. */
  routeInQuery?: boolean;
}

export interface WooCommerceSecrets extends Access {
  consumerKey: string;
  consumerSecret: string;
  webhookSecrets: string[];
}

export type WooCommerceConnection = Connection<ShopSettings, WooCommerceSecrets>;
