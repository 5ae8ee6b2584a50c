import { Injectable } from '@nestjs/common';
import { loadAccount, loadAccounts, resolveInvoiceId } from '../books/accounts.js';
import { Database } from '../database/database.js';
import { dayIn } from '../domain/calendar.js';
import { draftInvoice } from '../domain/draft-invoice.js';
import type { Draft } from '../domain/invoice.js';
import { supplyDateOf } from '../domain/supply.js';
import { mayBeInverted, rateDayOf } from '../domain/tax/exchange-rates.js';
import type { Caller } from '../http/caller.js';
import { read, tryRead } from '../http/input/input.js';
import { isRecord } from '../http/input/reading.js';
import { patternFor } from '../numbering/counters.js';
import { draftContextOf } from '../tenants/settings.js';
import { TenantsService } from '../tenants/tenants.service.js';
import { ExchangeRates } from '../vat/ecb/exchange-rates.js';
import { freeDownPayments } from './deductions.js';
import { withStates } from './invoice-state.js';
import { InvoiceDto } from './invoice.dto.js';

/** What the routes on invoices do outside the books. */
@Injectable()
export class InvoicesService {
  constructor(
    private readonly database: Database,
    private readonly tenants: TenantsService,
    private readonly rates: ExchangeRates,
  ) {}

  /** The JSON of an `InvoiceWithState`. */
  async read({ tenantId, timeZone }: Caller, idOrNumber: string): Promise<string> {
    const { manager } = this.database;
    const account = await loadAccount(manager, tenantId, await resolveInvoiceId(manager, tenantId, idOrNumber));
    return (await withStates(manager, [account], dayIn(timeZone, Date.now())))[0]!;
  }

  /** Prices a request as issuing would, and stores nothing. */
  async preview(caller: Caller, body: unknown): Promise<Draft> {
    const { tenantId, timeZone } = caller;
    const { manager } = this.database;
    const request = read(InvoiceDto, body, timeZone);
    await this.prepareRate(caller, body);
    const tenant = await this.tenants.get(tenantId);
    const load = (ids: string[]) => loadAccounts(manager, tenantId, ids);
    const downPayments = request.deducts?.length
      ? await freeDownPayments(manager, tenantId, request.deducts, load)
      : [];
    const draft = draftInvoice(request, draftContextOf(tenant, dayIn(timeZone, Date.now())), downPayments);
    // Throws for an unknown series or a closed period.
    patternFor(tenant, draft);
    return draft;
  }

  /** Has the ECB's rate fetched for a request in a foreign currency. Only one without a likely rate waits for it. */
  prepareRate({ timeZone }: Caller, body: unknown): Promise<void> | undefined {
    if (!isRecord(body) || !body.currency || body.currency === 'EUR') return undefined;
    const names = ['currency', 'exchangeRate', 'issueDate', 'deliveryDate', 'servicePeriod'];
    const { value } = tryRead(InvoiceDto, Object.fromEntries(names.map((name) => [name, body[name]])), timeZone);
    const { currency = 'EUR', exchangeRate, issueDate = dayIn(timeZone, Date.now()) } = value;
    const fetched = this.rates.prepare(currency, rateDayOf(supplyDateOf({ ...value, issueDate }), issueDate));
    return exchangeRate === undefined || mayBeInverted(currency, exchangeRate) ? fetched : undefined;
  }
}
