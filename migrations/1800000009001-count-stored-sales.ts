import type { EntityManager, QueryRunner } from 'typeorm';
import { MATTERS } from '../src/attention/matter.js';
import { amendmentMatters } from '../src/books/amendment-matters.js';
import { POSTINGS } from '../src/books/rows/posting-rows.js';
import { amendmentRowsOf, sumRowsOf, TAX_AMENDMENTS, TAX_SUMS } from '../src/books/rows/sum-rows.js';
import { TAX_DAYS, TaxRows } from '../src/books/rows/tax-rows.js';
import { loadHistories } from '../src/books/stored-histories.js';
import { allAtOnce, Statement } from '../src/database/statement.js';
import { Writes } from '../src/database/writes.js';
import { hasOwnAccount } from '../src/domain/account.js';
import { dayIn, type Day } from '../src/domain/calendar.js';
import { sumOf } from '../src/domain/money.js';
import { supplyDateOf } from '../src/domain/supply.js';
import { isOver, lateAmong, ossCorrections } from '../src/domain/tax/counting/amendments.js';
import { isPayment, NO_HISTORY } from '../src/domain/tax/counting/entries.js';
import { inOwnCurrency, Movements, onlyOf } from '../src/domain/tax/counting/movements.js';
import { addOssQuarters, type OssQuarters } from '../src/domain/tax/counting/oss-quarters.js';
import { followsBasis, less, type Part } from '../src/domain/tax/counting/parts.js';
import { earlier, quarterOf } from '../src/domain/tax/counting/periods.js';
import { signedParts, Standing, versionsOf, type History } from '../src/domain/tax/counting/sale.js';
import { VAT_BASES, type Basis } from '../src/domain/tax/counting/taxable.js';
import { ForwardOnly } from './forward-only.js';

const DOCUMENTS_PER_PAGE = 1_000;

interface Tenant {
  id: string;
  position: number;
  closedThrough: Day | null;
  basis: Basis;
  timeZone: string;
}

const BY_HAND: typeof POSTINGS = {
  ...POSTINGS,
  columns: { ...POSTINGS.columns, by_hand: ['boolean', ({ entry }) => isPayment(entry)] },
};

/** What the first release reported of a sale, day by day. */
function* asReported({ documents, payments }: History, basis: Basis): Generator<[Day, Part[]]> {
  if (basis !== 'payment') {
    for (const document of documents) {
      const { type, issueDate } = document;
      const day = basis === 'supply' && type === 'invoice' ? earlier(supplyDateOf(document), issueDate) : issueDate;
      yield [day, signedParts(document)];
    }
    return;
  }
  for (const invoice of documents.filter(hasOwnAccount)) {
    const corrections = documents.filter(({ corrects }) => corrects?.id === invoice.id);
    const money = payments.filter(({ invoiceId, method }) => invoiceId === invoice.id && method !== 'writeOff');
    const [sale] = versionsOf({ documents: [invoice, ...corrections], payments: [] });
    const days = [...corrections.map(({ issueDate }) => issueDate), ...money.map(({ bookedOn }) => bookedOn)];
    let before: Part[] = [];
    for (const day of new Set(days.sort())) {
      const held = new Standing(sale!, day).paidBy(sumOf(money, (one) => (one.bookedOn <= day ? one.amountCents : 0)));
      yield [day, less(held, before)];
      before = held;
    }
  }
}

/** Closed periods were filed as the first release reported them. What differs now is an amendment of today. */
class Amendments {
  private readonly differences = new Movements();
  private readonly quarters: OssQuarters = new Map();

  constructor(private readonly tenant: Tenant) {}

  add(history: History): void {
    const { basis, closedThrough } = this.tenant;
    addOssQuarters(this.quarters, versionsOf(history));
    if (!closedThrough) return;
    for (const measure of VAT_BASES) {
      for (const [day, parts] of asReported(history, measure)) {
        this.differences.addParts(day, measure, parts.filter(isOfBasis), -1);
      }
    }
    // The EC sales list and OSS were filed on the tenant's own basis.
    for (const [day, all] of asReported(history, basis)) {
      const parts = all.filter((part) => !isOfBasis(part));
      for (const measure of VAT_BASES) this.differences.addParts(day, measure, parts, -1);
      this.differences.addParts(day, 'foreign', inOwnCurrency(parts), -1);
    }
  }

  addCounted(movements: Movements): void {
    for (const movement of movements.list()) this.differences.add(onlyOf(movement, [...VAT_BASES, 'foreign']));
  }

  list() {
    const { closedThrough, timeZone } = this.tenant;
    const late = lateAmong(this.differences, dayIn(timeZone, Date.now()), closedThrough);
    const isFiled = (day: Day) => isOver(quarterOf(day), closedThrough);
    const lateOss = late.filter(({ day, label }) => label.taxCase === 'oss' && isFiled(day));
    return [
      ...late,
      ...lateOss.map((amendment) => ({ ...amendment, quarter: quarterOf(amendment.day) })),
      ...ossCorrections(this.quarters, () => false, '').filter(({ day }) => !isFiled(day)),
    ];
  }
}

const isOfBasis = ({ label }: Part) => followsBasis(label.taxCase);

async function countSales(manager: EntityManager, tenant: Tenant): Promise<void> {
  const { id, position, closedThrough, basis } = tenant;
  const [writes, movements, amendments] = [new Writes(), new Movements(), new Amendments(tenant)];
  async function send() {
    const statement = new Statement();
    const sql = allAtOnce(writes.take(statement));
    if (sql) await manager.query(sql, statement.parameters);
  }
  for (let after = 0; after < position; after += DOCUMENTS_PER_PAGE) {
    const firsts = await manager.query<{ id: string }[]>(
      `SELECT id FROM invoices WHERE tenant_id = $1 AND position > $2 AND position <= $3
         AND coalesce(corrects_id, replaces_id) IS NULL`,
      [id, after, after + DOCUMENTS_PER_PAGE],
    );
    const rows = new TaxRows();
    const ids = firsts.map((first) => first.id);
    for (const history of await loadHistories(manager, id, ids)) {
      rows.add(NO_HISTORY, history);
      amendments.add(history);
    }
    for (const movement of rows.movements.list()) movements.add(movement);
    writes.add(BY_HAND, id, rows.postings);
    writes.add(TAX_DAYS, id, rows.days);
    await send();
  }
  amendments.addCounted(movements);
  const amended = amendmentRowsOf(amendments.list(), closedThrough);
  writes.add(TAX_SUMS, id, sumRowsOf(movements));
  writes.add(TAX_AMENDMENTS, id, amended);
  writes.add(MATTERS, id, amendmentMatters(amended, basis, closedThrough));
  await send();
}

export class CountStoredSales1800000009001 extends ForwardOnly {
  protected readonly sql = 'DROP TABLE invoice_taxes';

  override async up(runner: QueryRunner): Promise<void> {
    // A restore has gathered no statistics yet.
    await runner.query('SET LOCAL enable_seqscan = off');
    const tenants = await runner.manager.query<Tenant[]>(
      `SELECT id, position, closed_through AS "closedThrough", settings ->> 'vatBasis' AS basis,
         settings ->> 'timeZone' AS "timeZone"
       FROM tenants JOIN ledgers ON tenant_id = id`,
    );
    for (const tenant of tenants) await countSales(runner.manager, tenant);
    await runner.query('SET LOCAL enable_seqscan TO DEFAULT');
    await super.up(runner);
  }
}
