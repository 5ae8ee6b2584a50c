import { Injectable } from '@nestjs/common';
import { Attention } from '../../attention/attention.js';
import { Books } from '../../books/books.js';
import { Database } from '../../database/database.js';
import type { Claimed, Ending, Handler } from '../../operations/operation.js';
import { dayIn } from '../../domain/calendar.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { ExchangeRates } from '../../vat/ecb/exchange-rates.js';
import { bookSales, type Look } from '../booking/book-sales.js';
import type { Terms } from '../booking/booking.js';
import { ConnectionHealth } from '../connection/connection-health.js';
import { Connections } from '../connection/connections.js';
import type { SourceSpec } from '../source.js';
import { saleKindOf, type SaleWork } from './work.js';

const UNREADABLE = 'orderUnreadable';

/** Fetches a sale from its source, outside any transaction, and then books it. */
@Injectable()
export class SaleWorker {
  private readonly lastOfSale = new Map<string, Promise<unknown>>();

  constructor(
    private readonly database: Database,
    private readonly connections: Connections,
    private readonly health: ConnectionHealth,
    private readonly books: Books,
    private readonly attention: Attention,
    private readonly tenants: TenantsService,
    private readonly exchangeRates: ExchangeRates,
  ) {}

  /** A shop may be a small server that has its customers to serve, too. */
  handlerFor(spec: SourceSpec): Handler<SaleWork> {
    const limits = { concurrency: 64, perLane: spec.isShop ? 6 : 12, maxAttempts: 100 };
    return { kind: saleKindOf(spec.name), ...limits, run: (operation) => this.inTurn(spec, operation) };
  }

  async book(tenantId: string, terms: Terms, look: Look, finish: Parameters<typeof bookSales>[2]): Promise<void> {
    const foreign = look.sales.filter((it) => it.stage.stage === 'due' && it.currency !== 'EUR' && !it.exchangeRate);
    const timeZone = foreign.length > 0 ? (await this.tenants.get(tenantId)).settings.timeZone : '';
    for (const { currency, at } of foreign) await this.exchangeRates.prepare(currency, dayIn(timeZone, at));
    await this.books.run(tenantId, bookSales(terms, look, finish));
  }

  /** The events of one sale come together. Taken in turn, the first does the work and the others need no call. */
  private inTurn(spec: SourceSpec, operation: Claimed<SaleWork>): Promise<Ending | 'ended'> {
    const name = `${operation.tenantId} ${operation.payload.neighbour ?? operation.payload.id}`;
    const ending = Promise.resolve(this.lastOfSale.get(name)).then(() => this.look(spec, operation));
    const turn = Promise.allSettled([ending]).then(() => {
      if (this.lastOfSale.get(name) === turn) this.lastOfSale.delete(name);
    });
    this.lastOfSale.set(name, turn);
    return ending;
  }

  private async look(spec: SourceSpec, operation: Claimed<SaleWork>): Promise<Ending | 'ended'> {
    const { tenantId, payload, correlationId, createdAt: askedAt } = operation;
    const { at, needless, invoiceId } = await this.whatIsKnown(spec, operation);
    if (needless && !payload.isForced) return { status: 'succeeded', invoiceId: invoiceId ?? undefined };

    const { connection, terms } = await this.connections.forWork(tenantId, spec);
    const sale = await this.health.asking(connection, () =>
      this.connections.sourceOf(spec).observe(connection, payload),
    );
    if (typeof sale === 'string') {
      if (spec.isShop && invoiceId) {
        const detail = `${spec.title} has news of the invoiced order ${payload.id}, which may be a refund. ${sale}`;
        const subject = { source: spec.name, key: payload.id, invoiceId };
        await this.attention.raise(tenantId, [{ kind: UNREADABLE, key: payload.id, detail, subject }]);
      }
      return { status: 'succeeded', result: { ignored: sale } };
    }
    await this.book(tenantId, terms, { sales: [sale], at, askedAt, correlationId }, (book, [outcome = {}]) => {
      if (spec.isShop && invoiceId) book.settle(UNREADABLE, payload.id);
      const { saleId, againAt } = outcome;
      if (!againAt)
        return book.end(operation, { status: 'succeeded', invoiceId: outcome.invoiceId, result: { saleId } });
      const next: SaleWork = saleId
        ? { ...payload, isForced: undefined, since: at.toISOString() }
        : { ...payload, isForced: true };
      book.end(operation, { status: 'queued', runAt: againAt, payload: next });
    });
    return 'ended';
  }

  /**
   * Work is needless if a look at the sale began after it was asked for; that look's operation sees to any follow-up.
   * So is an event about an object that was final when its sale was settled.
   */
  private async whatIsKnown({ name }: SourceSpec, { tenantId, payload, createdAt }: Claimed<SaleWork>) {
    // A Date drops the microseconds, so the creation may have been up to a millisecond later.
    const since = payload.since ?? new Date(createdAt.getTime() + 1);
    const [known] = await this.database.query<{ at: Date; needless: boolean | null; invoiceId: string | null }>(
      `SELECT clock_timestamp() AS at, sale.invoice_id AS "invoiceId",
         sale.observed_at > $4 OR ($5 AND is_final AND sale.status = 'invoiced' AND sale.findings = '[]') AS needless
       FROM (SELECT) AS one LEFT JOIN LATERAL (
         SELECT sale_id, is_final FROM sale_objects WHERE object_id = $3 AND tenant_id = $1 AND source = $2 LIMIT 1
       ) AS object ON true LEFT JOIN LATERAL (SELECT * FROM sales WHERE id = sale_id LIMIT 1) AS sale ON true`,
      [tenantId, name, payload.id, since, payload.eventId !== undefined],
    );
    return known!;
  }
}
