import { Module } from '@nestjs/common';
import { declareReferenceForms } from '../invoices/reference-forms.js';
import { declarePayoutSender } from '../sales/balance/payout-senders.js';
import { sourceModule } from '../sales/sales.module.js';
import { StripeClients } from './api/stripe-clients.js';
import { STRIPE, StripeSource } from './stripe-source.js';

declareReferenceForms({ source: STRIPE.name, payment: /^pi_\w+$/, refund: /^re_\w+$/ });
declarePayoutSender(/\bstripe\b/i);

@Module(sourceModule(STRIPE, [StripeSource, StripeClients]))
export class StripeModule {}
