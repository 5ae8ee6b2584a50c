import { Injectable } from '@nestjs/common';
import { folded, recipientPartOf } from '../../books/rows/search-text.js';
import { Database } from '../../database/database.js';
import { kindOf } from '../../domain/document-kinds.js';
import type { Invoice, Line } from '../../domain/invoice.js';
import type { Recipient } from '../../domain/party.js';
import type { Candidate } from './candidates.js';
import type { Filter } from './filter.js';
import { findDocuments, shelfOf, walkOf } from './find-documents.js';
import { InvoiceList } from './invoice-list.js';
import { holdsAll, wordsIn } from './search-words.js';
import { textFilter } from './search.js';

const REUSED = [
  'name',
  'description',
  'sku',
  'unitCode',
  'unitPriceCents',
  'priceBaseQuantity',
  'taxCase',
  'vatCategory',
  'vatRatePercent',
  'supply',
  'marginKind',
] as const;

export interface LineSuggestion
  extends Pick<Line, (typeof REUSED)[number]>, Pick<Invoice, 'currency' | 'pricesIncludeVat'> {
  exemptionReason?: string;
}

const SUGGESTED = 10;
const MOST_DOCUMENTS = 1000;
const MOST_LINES = 20_000;

/** What earlier invoices offer to a new one, newest first. Only the latest 1,000 that may hold it are looked at. */
@Injectable()
export class Suggestions {
  constructor(
    private readonly database: Database,
    private readonly list: InvoiceList,
  ) {}

  async recipients(tenantId: string, q = ''): Promise<Recipient[]> {
    const words = wordsIn(q);
    const byRecipient = new Map<string, Candidate>();
    for (const found of await this.latest(tenantId, words.length > 0 ? [textFilter(words)] : [])) {
      const who = recipientPartOf(found.searchText);
      if (who.trim() && holdsAll(who, words)) byRecipient.getOrInsert(who, found);
    }
    const chosen = [...byRecipient.values()].slice(0, SUGGESTED);
    const accounts = (await Array.fromAsync(this.list.accountsOf(tenantId, chosen))).flat();
    return accounts.map(({ invoice }) => invoice.recipient);
  }

  async lines(tenantId: string, q = ''): Promise<LineSuggestion[]> {
    const words = wordsIn(q);
    const byName = new Map<string, LineSuggestion>();
    let linesRead = 0;
    for await (const accounts of this.list.accountsOf(tenantId, await this.latest(tenantId, []))) {
      for (const { invoice } of accounts) {
        for (const line of invoice.lines) {
          const name = folded(`${line.name}\t${line.sku ?? ''}`);
          if (!line.deducts && holdsAll(name, words)) byName.getOrInsertComputed(name, () => offerOf(line, invoice));
          if (byName.size === SUGGESTED || ++linesRead === MOST_LINES) return [...byName.values()];
        }
      }
    }
    return [...byName.values()];
  }

  private async latest(tenantId: string, filters: Filter[]): Promise<Candidate[]> {
    const found = await findDocuments(filters, walkOf(await shelfOf(this.database, tenantId), true, MOST_DOCUMENTS));
    return found.filter((document) => kindOf(document).canBePaid);
  }
}

function offerOf(line: Line, { currency, pricesIncludeVat, vatBreakdown }: Invoice): LineSuggestion {
  const reused = Object.fromEntries(REUSED.map((field) => [field, line[field]])) as Pick<Line, (typeof REUSED)[number]>;
  const exemptionReason = vatBreakdown.find(({ taxCase }) => taxCase === line.taxCase)?.exemptionReason;
  return { ...reused, currency, pricesIncludeVat, exemptionReason };
}
