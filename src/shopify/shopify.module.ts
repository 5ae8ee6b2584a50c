import { Module } from '@nestjs/common';
import { declarePayoutSender } from '../sales/balance/payout-senders.js';
import { sourceModule } from '../sales/sales.module.js';
import { ShopifyApi } from './api.js';
import { SHOPIFY, ShopifySource } from './shopify-source.js';

declarePayoutSender(/\bshopify\b/i);

@Module(sourceModule(SHOPIFY, [ShopifySource, ShopifyApi]))
export class ShopifyModule {}
