import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Counter, Histogram, Registry } from 'prom-client';
import { Database } from '../../database/database.js';
import { Books } from '../../books/books.js';
import { DailyBackups } from '../../restore/daily-backups.js';
import { backlogMetrics } from './backlog-metrics.js';

const SECONDS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10];

/** What this instance has done since it started. No label names a tenant: the operator key reads no tenant's business. */
@Injectable()
export class Metrics {
  private readonly registry = new Registry();

  constructor(
    private readonly database: Database,
    private readonly backups: DailyBackups,
    books: Books,
    { httpAdapter }: HttpAdapterHost,
  ) {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 50 });
    this.watchIssuing(books);
    this.watchRequests(httpAdapter.getInstance<FastifyInstance>());
  }

  async text(): Promise<string> {
    return Registry.merge([this.registry, await backlogMetrics(this.database, this.backups.newestAt)]).metrics();
  }

  private watchIssuing({ observed }: Books): void {
    const counter = (name: string, help: string) => new Counter({ name, help, registers: [this.registry] });
    const issued = counter('einmal_invoices_issued_total', 'Invoices issued.');
    const corrected = counter('einmal_corrections_issued_total', 'Cancellations and credit notes issued.');
    const attempts = {
      created: undefined,
      replayed: counter('einmal_requests_replayed_total', 'Requests that repeated a key with the same data.'),
      mismatch: counter('einmal_requests_mismatched_total', 'Requests that repeated a key with other data.'),
      refused: counter('einmal_requests_refused_total', 'Requests with a key that were refused.'),
    };
    const sizes = this.histogram('einmal_group_size', 'Requests in one transaction.', [1, 2, 4, 16, 64, 256, 1000]);
    const waits = this.histogram('einmal_lock_wait_seconds', "Waits for a tenant's ledger lock.", SECONDS);

    observed.on('attempt', (outcome) => attempts[outcome]?.inc());
    observed.on('group', ({ size, lockWaitMs }, events) => {
      sizes.observe(size);
      waits.observe(lockWaitMs / 1000);
      issued.inc(events.filter(({ type }) => type === 'invoice.issued').length);
      corrected.inc(events.filter(({ type }) => type === 'invoice.corrected').length);
    });
  }

  private watchRequests(server: FastifyInstance): void {
    const labels = ['method', 'route', 'status'];
    const durations = this.histogram('einmal_http_request_seconds', 'Time to answer a request.', SECONDS, labels);
    server.addHook('onResponse', ({ method, routeOptions }, { statusCode: status, elapsedTime }, done) => {
      durations.observe({ method, route: routeOptions.url ?? 'none', status }, elapsedTime / 1000);
      done();
    });
  }

  private histogram(name: string, help: string, buckets: number[], labelNames: string[] = []): Histogram {
    return new Histogram({ name, help, buckets, labelNames, registers: [this.registry] });
  }
}
