import { Module } from '@nestjs/common';
import { sourceModule } from '../sales/sales.module.js';
import { WooCommerceApi } from './api.js';
import { WOOCOMMERCE, WooCommerceSource } from './woocommerce-source.js';

@Module(sourceModule(WOOCOMMERCE, [WooCommerceSource, WooCommerceApi]))
export class WooCommerceModule {}
