import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { dayIn, type Day } from '../../domain/calendar.js';
import { toEurCents } from '../../domain/money.js';
import type { Fault } from '../../domain/rule-violation.js';
import type { Caller } from '../../http/caller.js';
import { faulty, invalid, Problem } from '../../http/problem.js';
import { SettingsService } from '../../tenants/settings.service.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { ExchangeRates } from '../../vat/ecb/exchange-rates.js';
import type { DatevPendingQuery, DatevQuery, RangeQuery } from '../accounting.dto.js';
import { fileStem, stampIn, type Download } from '../download.js';
import { openScope } from '../selection/scope.js';
import { documentPages } from '../selection/selected-rows.js';
import { toZip } from '../tables/zip.js';
import { planBatch, type BatchSummary } from './batch.js';
import type { BookingContext } from './booking-source.js';
import { Chart } from './chart.js';
import { debtorRow } from './debtor-row.js';
import { debtorColumnsFor, Debtors, type DebtorRow } from './debtors.js';
import { ExportRecords } from './export-records.js';
import { extfFiles, isOneFile } from './extf-files.js';
import { debtorsHeader } from './extf-header.js';
import { encodeExtf } from './extf-text.js';

const TITLES = { sales: 'Rechnungen', payments: 'Zahlungen' };

function refuse(faults: Fault[]): void {
  if (faults.length > 0) throw faulty(422, 'DATEV_NOT_CONFIGURED', faults);
}

@Injectable()
export class DatevExports implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly tenants: TenantsService,
    private readonly settings: SettingsService,
    private readonly records: ExportRecords,
    private readonly debtors: Debtors,
    private readonly rates: ExchangeRates,
  ) {}

  onModuleInit(): void {
    this.settings.checks.push(async ({ datev }, patch) => {
      const faults = patch.datev ? new Chart(datev).accountFaults() : [];
      if (faults.length > 0) throw invalid(faults);
    });
  }

  async batch({ tenantId, name: actor, timeZone }: Caller, query: DatevQuery) {
    const context = await this.contextOf(tenantId);
    const scope = await openScope(this.database, tenantId, query);
    refuse(context.chart.faults());
    const extent = await this.records.resolve(scope, query);
    const { years, summary } = await planBatch(context, extent, dayIn(timeZone, Date.now()));

    const title = TITLES[extent.content];
    const ending = `_${title}${summary.bookings === 0 ? '_leer' : ''}`;
    const described = context.tenant.mode === 'sandbox' ? 'TEST' : title;
    const files = extfFiles(
      years,
      context.chart,
      described,
      isOneFile(years) ? ending : `${ending}_${stampIn(timeZone)}`,
    );
    const download: Download = isOneFile(years)
      ? { ...((await files.next()).value as Download), type: 'datev' }
      : { name: `${fileStem('datev', extent)}${ending}.zip`, type: 'zip', content: toZip(files) };

    // The answer ends only once it is recorded: a download that was broken off leaves its bookings for the next.
    const { records } = this;
    async function* thenRecord() {
      yield* download.content;
      const isNew = query.export === undefined && summary.documents + summary.bookings > 0;
      if (isNew) await records.record(extent, summary, actor);
    }
    return { scope, summary, download: { ...download, content: thenRecord() } };
  }

  async pending({ tenantId, timeZone }: Caller, query: DatevPendingQuery): Promise<BatchSummary> {
    const context = await this.contextOf(tenantId, false);
    const extent = await this.records.resolve(await openScope(this.database, tenantId, query), {
      ...query,
      onlyNew: true,
    });
    return (await planBatch(context, extent, dayIn(timeZone, Date.now()))).summary;
  }

  /** Every customer that has an account, after those of the selected documents have got theirs. */
  async debtorsFile({ tenantId, timeZone }: Caller, query: RangeQuery) {
    const { chart, tenant, debtorColumns, debtorsOf } = await this.contextOf(tenantId);
    const scope = await openScope(this.database, tenantId, query);
    const unset = { path: 'datev.debtors', message: 'Customers have accounts only where this is "perCustomer".' };
    refuse([...chart.faults(), ...(chart.settings.debtors === 'perCustomer' ? [] : [unset])]);
    const sql = (from: (table: string) => string) =>
      `SELECT ${debtorColumns} FROM ${from('invoices')} i ORDER BY position`;
    for await (const rows of documentPages<DebtorRow>(this.database, scope.selection, sql)) await debtorsOf(rows);

    const pages = this.debtors.all(tenantId);
    async function* content() {
      yield encodeExtf(
        debtorsHeader(chart, dayIn(timeZone, Date.now()), tenant.mode === 'sandbox' ? 'TEST' : 'Kunden'),
      );
      for await (const page of pages) {
        yield encodeExtf(
          page.map(({ ordinal, recipient }) => debtorRow(chart.firstDebtor + ordinal, recipient)).join(''),
        );
      }
    }
    return { scope, download: { name: 'EXTF_Debitoren.csv', type: 'datev', content: content() } satisfies Download };
  }

  /** Without `withCustomers` nobody is given an account: that is for counting. */
  private async contextOf(tenantId: string, withCustomers = true): Promise<BookingContext> {
    const tenant = await this.tenants.get(tenantId);
    const chart = new Chart(withCustomers ? tenant.settings.datev : { ...tenant.settings.datev, debtors: undefined });
    return {
      database: this.database,
      tenant,
      chart,
      debtorColumns: debtorColumnsFor(chart),
      debtorsOf: (rows) => this.debtors.of(tenantId, chart, rows),
      inEur: (cents, currency, day) => this.inEur(cents, currency, day),
    };
  }

  private async inEur(cents: number, currency: string, day: Day): Promise<number> {
    if (currency === 'EUR' || cents === 0) return cents;
    const known = await this.rates.on(currency, day);
    if (known) return toEurCents(cents, currency, known.rate);
    throw new Problem(
      422,
      'EXCHANGE_RATE_MISSING',
      `A provider's balance in ${currency} needs the ECB's rate of ${day}.`,
    );
  }
}
