import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { Books } from '../../books/books.js';
import type { Claimed, Ending, Handler } from '../../operations/operation.js';
import { gatherSale } from '../api/gather-sale.js';
import { rethrowWithoutSecrets } from '../api/stripe-api.js';
import { StripeClients } from '../api/stripe-clients.js';
import { bookSale } from '../booking/book-sale.js';
import { Connections } from '../connection/connections.js';
import { SALE_WORK, type SaleWork } from './work.js';

/** Fetches a sale from Stripe, outside any transaction, and then books it. */
@Injectable()
export class SaleHandler implements Handler<SaleWork> {
  readonly kind = SALE_WORK;
  readonly concurrency = 64;
  readonly perLane = 12;
  readonly maxAttempts = 100;
  private readonly lastOfSale = new Map<string, Promise<unknown>>();

  constructor(
    private readonly database: Database,
    private readonly connections: Connections,
    private readonly clients: StripeClients,
    private readonly books: Books,
  ) {}

  /** The events of one sale come together. Taken in turn, the first does the work and the others need no call. */
  run(operation: Claimed<SaleWork>): Promise<Ending | 'ended'> {
    const name = `${operation.tenantId} ${operation.payload.neighbour ?? operation.payload.id}`;
    const ending = Promise.resolve(this.lastOfSale.get(name)).then(() => this.look(operation));
    const turn = Promise.allSettled([ending]).then(() => {
      if (this.lastOfSale.get(name) === turn) this.lastOfSale.delete(name);
    });
    this.lastOfSale.set(name, turn);
    return ending;
  }

  private async look(operation: Claimed<SaleWork>): Promise<Ending | 'ended'> {
    const { tenantId, payload, correlationId } = operation;
    const { at, needless, invoiceId } = await this.whatIsKnown(operation);
    if (needless) return { status: 'succeeded', invoiceId: invoiceId ?? undefined };

    const connection = await this.connections.get(tenantId);
    const sale = await gatherSale(this.clients.of(connection), payload).catch(rethrowWithoutSecrets);
    if (!sale) return { status: 'succeeded', result: { ignored: 'The charge has no PaymentIntent.' } };
    if ([...sale.intents, sale.session, sale.billing?.invoice].some((it) => it?.livemode === !connection.livemode)) {
      return { status: 'succeeded', result: { ignored: "The sale is not of the tenant's mode." } };
    }
    await this.books.run(tenantId, {
      correlationId,
      plan: () => ({
        decide: async (book) => book.end(operation, await bookSale(book, operation, { sale, at }, connection.settings)),
      }),
    });
    return 'ended';
  }

  /**
   * Work is needless if a look at the sale began after it was asked for; that look's operation sees to any follow-up.
   * So is an event about a payment or session that was already paid when its sale was settled: they change no more.
   */
  private async whatIsKnown({ id, tenantId, payload }: Claimed<SaleWork>) {
    const [known] = await this.database.query<{ at: Date; needless: boolean | null; invoiceId: string | null }>(
      `SELECT clock_timestamp() AS at, sale.invoice_id AS "invoiceId",
         sale.observed_at > coalesce($4, operation.created_at)
         OR ($5 AND sale.status = 'invoiced' AND sale.findings = '[]' AND object.status IN ('succeeded', 'paid')
           AND object.kind IN ('payment_intent', 'checkout.session', 'invoice', 'invoice_payment')) AS needless
       FROM operations operation
         LEFT JOIN stripe_objects object ON object.tenant_id = $2 AND object.object_id = $3
         LEFT JOIN stripe_sales sale ON sale.id = object.sale_id
       WHERE operation.id = $1`,
      [id, tenantId, payload.id, payload.since, payload.eventId !== undefined],
    );
    return known!;
  }
}
