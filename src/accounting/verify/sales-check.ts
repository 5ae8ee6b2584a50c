import { historyAt } from '../../books/history.js';
import { PAYMENT_JSON } from '../../books/rows/payment-rows.js';
import {
  chainOf,
  countryOf,
  eurCentsOf,
  isBooked,
  POSTINGS,
  postingsText,
  readPostings,
  type PostingRow,
} from '../../books/rows/posting-rows.js';
import { sumRowsOf } from '../../books/rows/sum-rows.js';
import { loadHistories } from '../../books/stored-histories.js';
import type { Database } from '../../database/database.js';
import { isOutage } from '../../database/errors.js';
import type { Payment } from '../../domain/account.js';
import type { Invoice } from '../../domain/invoice.js';
import { sumOf } from '../../domain/money.js';
import { dayOf, NO_HISTORY, postingsSince, type Entry } from '../../domain/tax/counting/entries.js';
import { FIGURES, Movements } from '../../domain/tax/counting/movements.js';
import { versionsOf, type History } from '../../domain/tax/counting/sale.js';
import { bulkManagerOf } from '../selection/pages.js';
import type { Scope } from '../selection/scope.js';
import { postingsRowOf } from '../selection/selected-rows.js';
import type { Findings } from './findings.js';

const SALES_AT_ONCE = 200;

const POSTED_COLUMNS = ['bookings', 'booked_cents', 'amounts', 'country'];
const POSTED = `concat(${POSTED_COLUMNS.join(", '|', ")})`;
const POSTED_VALUES = POSTED_COLUMNS.map((name) => POSTINGS.columns[name]![1]);

const postedTextOf = (row: PostingRow) => POSTED_VALUES.map((valueOf) => valueOf(row)).join('|');

/** For the row `i` of `invoices`. Most sales are one document, and these spare them a further query. */
export const SALE_COLUMNS = `${postingsRowOf('i', POSTED)} AS posted,
  (SELECT true FROM invoices WHERE corrects_id = i.id LIMIT 1) AS "isCorrected",
  (SELECT json_strip_nulls(json_agg(${PAYMENT_JSON} ORDER BY position)) FROM payments WHERE invoice_id = i.id) AS payments`;

export interface SaleColumns {
  posted: string | null;
  isCorrected: true | null;
  payments: Payment[] | null;
}

type PostedBy = (entry: Entry) => string | undefined;

interface StoredSums extends Pick<Scope['head'], 'position' | 'hash' | 'paymentPosition' | 'paymentHash'> {
  sums: string | null;
  postings: number;
}

/** The head with what reports read. One statement, since the sums move with the head. */
export async function readSums(database: Database, tenantId: string): Promise<StoredSums> {
  const [stored] = await database.bulkQuery<StoredSums>(
    `SELECT position, hash, payment_position AS "paymentPosition", payment_hash AS "paymentHash",
       (SELECT count(*) FROM postings WHERE tenant_id = $1) AS postings,
       (SELECT string_agg(concat_ws(' ', span, day, tax_case, vat_rate_percent, destination, currency, ${FIGURES.join(', ')}), ';')
        FROM tax_sums WHERE tenant_id = $1 AND (${FIGURES.join(' | ')}) <> 0) AS sums
     FROM ledgers WHERE tenant_id = $1`,
    [tenantId],
  );
  return stored!;
}

/** Which entry posts what can depend on the order of things within one millisecond. A sale's sums cannot. */
function sumsOf(texts: string[]): string {
  const sums = new Map<string, number[]>();
  for (const { kind, taxCase, vatRatePercent, destination, ...cents } of texts.flatMap(readPostings)) {
    const key = [kind, taxCase, vatRatePercent, destination].join();
    const [net = 0, vat = 0, gross = 0] = sums.get(key) ?? [];
    sums.set(key, [net + cents.netEurCents, vat + cents.vatEurCents, gross + cents.grossCents]);
  }
  const left = [...sums].filter(([, amounts]) => amounts.some(Boolean));
  return left.map(String).sort().join(';');
}

/** The text of a row's postings, if its other columns fit that and its entry. */
function amountsOf(posted: string | undefined, entry: Entry): string | undefined {
  if (!posted) return undefined;
  const [bookings, cents, amounts = '', country] = posted.split('|');
  const booked = readPostings(amounts).filter((posting) => isBooked(posting.kind, eurCentsOf(posting)));
  const fits = booked.length === Number(bookings) && sumOf(booked, eurCentsOf) === Number(cents);
  return fits && country === (countryOf(entry) ?? '') ? amounts : undefined;
}

/** Counts every sale afresh, and compares that with the postings and the sums. */
export class SalesCheck {
  private readonly movements = new Movements();
  private readonly waiting: Pick<Invoice, 'id' | 'position' | 'number'>[] = [];
  private postings = 0;

  constructor(
    private readonly database: Database,
    private readonly tenantId: string,
    private readonly stored: StoredSums,
    private readonly findings: Findings,
  ) {}

  /** Takes any document. A sale is checked with its first. */
  add(invoice: Invoice, { posted, isCorrected, payments }: SaleColumns): void {
    if (invoice.corrects?.id || invoice.replaces?.id) return;
    const hasFurtherRows =
      isCorrected || invoice.type === 'downPayment' || payments?.some(({ method }) => method === 'writeOff');
    if (hasFurtherRows) this.waiting.push({ id: invoice.id, position: invoice.position, number: invoice.number });
    else
      this.check(
        { documents: [invoice], payments: payments ?? [] },
        (entry) => (entry === invoice && posted) || undefined,
      );
  }

  /** Catching up waits for the database, so it pays only for many sales. */
  get isBehind(): boolean {
    return this.waiting.length >= SALES_AT_ONCE;
  }

  /** Loads and checks the sales that are more than one row. */
  async catchUp(): Promise<void> {
    const waiting = this.waiting.splice(0);
    if (waiting.length === 0) return;
    const ids = waiting.map(({ id }) => id);
    const histories = await loadHistories(bulkManagerOf(this.database), this.tenantId, ids).catch((error: unknown) => {
      if (isOutage(error)) throw error;
      this.findings.add('documents', waiting[0]!, 'UNREADABLE', 'A correction of this or a later sale cannot be read.');
      return [];
    });
    const entries = histories.flatMap(({ documents, payments }) => [...documents, ...payments]);
    const rows = await this.database.bulkQuery<{ posted?: string }>(
      `SELECT (SELECT ${POSTED} FROM postings WHERE (tenant_id, chain, day, position) = ($1, kind::"char", booked, at)) AS posted
       FROM unnest($2::text[], $3::date[], $4::bigint[]) WITH ORDINALITY wanted (kind, booked, at, place) ORDER BY place`,
      [this.tenantId, entries.map(chainOf), entries.map(dayOf), entries.map(({ position }) => position)],
    );
    const posted = new Map(entries.map((entry, index) => [entry, rows[index]?.posted]));
    for (const history of histories) this.check(history, (entry) => posted.get(entry));
  }

  /** Only where all else is in order: any other fault shows in the sums too. */
  end(): void {
    const fault = (detail: string) => this.findings.add('documents', this.stored, 'COLUMN_MISMATCH', detail);
    if (this.postings !== this.stored.postings) fault('There are postings that belong to no sale.');
    const counted = sumRowsOf(this.movements).map(({ span, day, label, figures }) =>
      [span, day, label.key, ...figures].join(' '),
    );
    const differing = new Set(counted).symmetricDifference(new Set(this.stored.sums?.split(';')));
    const days = new Set([...differing].map((row) => row.split(' ')[1]));
    for (const day of [...days].sort()) fault(`The VAT sums of ${day} differ from the hashed entries.`);
  }

  private check(whole: History, postedBy: PostedBy): void {
    const history = historyAt(whole, this.stored.position, this.stored.paymentPosition);
    const entries = [...history.documents, ...history.payments.filter(postedBy)];
    for (const entry of entries) if (postedBy(entry)) this.postings++;
    if (this.agrees(history, entries, postedBy)) return;
    const detail = "The sale's postings differ from its hashed entries.";
    this.findings.add('documents', history.documents[0]!, 'COLUMN_MISMATCH', detail);
  }

  /** `entries` are those that have a row of postings, or must have one. */
  private agrees(history: History, entries: Entry[], postedBy: PostedBy): boolean {
    try {
      const versions = versionsOf(history);
      this.movements.addSale(history, versions);
      const rows = postingsSince(NO_HISTORY, history, versions);
      if (rows.length === entries.length && rows.every((row) => postedBy(row.entry) === postedTextOf(row))) return true;

      const texts = entries.map((entry) => amountsOf(postedBy(entry), entry));
      const expected = rows.map(({ postings }) => postingsText(postings));
      return texts.every((text) => text !== undefined) && sumsOf(texts) === sumsOf(expected);
    } catch {
      // A text that was tampered with need not be a sale at all.
      return false;
    }
  }
}
