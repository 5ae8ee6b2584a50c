import { IsOptional, Matches } from 'class-validator';
import { Field } from '../http/input/field.js';
import { list } from '../http/input/nested-forms.js';
import { secret } from '../http/input/text-forms.js';
import { ShopConnectionDto, type ShopSettings } from '../sales/connection/connection.dto.js';
import type { Connection } from '../sales/source.js';

const TOKEN = /^[\x21-\x7e]{1,500}$/;
const AS_SHOWN = { message: 'Must be as Shopify shows it, without spaces.' };

export class ShopifyConnectionDto extends ShopConnectionDto {
  @Field(secret, "The app's client ID. Credentials that are left out later stay.")
  @IsOptional()
  @Matches(TOKEN, AS_SHOWN)
  clientId?: string;

  @Field(secret, "The app's client secret. It also verifies the webhooks, which are then subscribed by themselves.")
  @IsOptional()
  @Matches(TOKEN, AS_SHOWN)
  clientSecret?: string;

  @Field(secret, 'Of a custom app that was made in the admin before 2026. It takes the place of the client ID.')
  @IsOptional()
  @Matches(TOKEN, AS_SHOWN)
  accessToken?: string;

  @Field(list(secret, 5), 'Further secrets that webhooks may be signed with, such as an old one while it is rolled.')
  @IsOptional()
  webhookSecrets?: string[];
}

export type ShopifySecrets = Pick<ShopifyConnectionDto, 'clientId' | 'clientSecret' | 'accessToken' | 'webhookSecrets'>;

export type ShopifyConnection = Connection<ShopSettings, ShopifySecrets>;

/** The API answers at the store's own `myshopify.com` name. People copy the address of the admin instead. */
export function storeUrlOf(url: string): string {
  const { origin, hostname, pathname } = new URL(url);
  const store = hostname === 'admin.shopify.com' && /^\/store\/([\w-]+)/.exec(pathname)?.[1];
  return store ? `https://${store}.myshopify.com` : hostname.endsWith('.myshopify.com') ? origin : url;
}
