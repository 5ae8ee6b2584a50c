import { Injectable } from '@nestjs/common';
import { Connections } from '../sales/connection/connections.js';
import { jsonIn } from '../sales/connection/shop-http.js';
import type { Delivery, Lead, SaleSource, SetUpContext, SourceSettings, SourceSpec, Span } from '../sales/source.js';
import { anchorOf } from './api/events.js';
import { gatherSale } from './api/gather-sale.js';
import { isSignedBy, leadOf } from './api/read-event.js';
import { rethrowWithoutSecrets } from './api/stripe-api.js';
import { StripeClients } from './api/stripe-clients.js';
import { nextPage, walkThrough, type Walk } from './api/walk.js';
import { checkedSecrets, GRACE_SECONDS, StripeConnectionDto } from './connection.js';
import type { StripeConnection, StripeSecrets } from './connection.js';
import { observedSaleOf } from './mapping/observed-sale.js';

export const STRIPE: SourceSpec = {
  name: 'stripe',
  title: 'Stripe',
  isShop: false,
  syncMinutes: 60,
  connectionDto: StripeConnectionDto,
  connectionAnswer: 'StripeAnswer',
  connectionProblems: ['STRIPE_MODE_MISMATCH'],
  signatureHeader: 'Stripe-Signature',
};

@Injectable()
export class StripeSource implements SaleSource<SourceSettings, StripeSecrets, Walk> {
  readonly spec = STRIPE;

  constructor(
    private readonly clients: StripeClients,
    connections: Connections,
  ) {
    connections.add(this);
  }

  setUp(given: StripeConnectionDto, context: SetUpContext<SourceSettings, StripeSecrets>) {
    const { apiKey, webhookSecrets, issuer, supplies, graceSeconds = GRACE_SECONDS } = given;
    const kept = apiKey && webhookSecrets ? undefined : context.before?.secrets();
    const secrets = { apiKey: apiKey ?? kept?.apiKey, webhookSecrets: webhookSecrets ?? kept?.webhookSecrets };
    return { settings: { issuer, supplies, graceSeconds }, secrets: checkedSecrets(secrets, context.livemode) };
  }

  isSigned({ secrets }: StripeConnection, { headers, body }: Delivery): boolean {
    return isSignedBy(secrets.webhookSecrets, body, String(headers['stripe-signature'] ?? ''));
  }

  leadOf({ livemode }: StripeConnection, { body }: Delivery): Lead | undefined {
    return leadOf(jsonIn(body), livemode);
  }

  async observe(connection: StripeConnection, lead: Lead) {
    const sale = await gatherSale(this.clients.of(connection), anchorOf(lead)).catch(rethrowWithoutSecrets);
    if (!sale) return 'The charge has no PaymentIntent.';
    const objects = [...sale.intents, sale.session, sale.billing?.invoice];
    if (objects.some((it) => it?.livemode === !connection.livemode)) return "The sale is not of the tenant's mode.";
    return observedSaleOf(sale, connection.settings);
  }

  walkThrough({ start, end }: Span): Walk {
    return walkThrough(Math.floor(start / 1000), Math.ceil(end / 1000));
  }

  list(connection: StripeConnection, walk: Walk) {
    return nextPage(this.clients.of(connection), walk).catch(rethrowWithoutSecrets);
  }
}
