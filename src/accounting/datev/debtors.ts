import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Between, Repository, type EntityManager } from 'typeorm';
import { Database } from '../../database/database.js';
import { Statement } from '../../database/statement.js';
import { Writes, type Table } from '../../database/writes.js';
import type { PaymentMethod } from '../../domain/invoice.js';
import type { Recipient } from '../../domain/party.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import type { Chart } from './chart.js';
import { Debtor } from './debtor.entity.js';

const DEBTORS_PER_PAGE = 1_000;
/** Debtors begin with the digits 1 to 6, creditors with 7 to 9. */
const FIRST_CREDITOR_DIGIT = 7;

/** What decides a document's debtor. */
export interface DebtorRow {
  paymentMethod: PaymentMethod | null;
  /** Both only where each customer has an account. */
  recipient?: Recipient;
  documentPosition?: number;
}

type Customer = Omit<Debtor, 'tenantId'>;

const DEBTORS: Table<Customer> = {
  name: 'datev_debtors',
  columns: {
    ordinal: ['integer', ({ ordinal }) => ordinal],
    customer: ['text', ({ customer }) => customer],
    position: ['bigint', ({ position }) => position],
    recipient: ['jsonb', ({ recipient }) => JSON.stringify(recipient)],
  },
  onConflict: '(tenant_id, ordinal) DO UPDATE SET position = excluded.position, recipient = excluded.recipient',
};

/** A buyer without a name stays on the collective account. */
function customerOf({ customerNumber, vatId, name, postcode = '' }: Partial<Recipient> = {}): string | undefined {
  if (customerNumber) return `number ${customerNumber}`;
  if (vatId) return `vatId ${vatId}`;
  return name && `name ${`${name}${postcode}`.toLowerCase().replace(/\s/g, '')}`;
}

/** For the row `i` of `invoices`. A correction is booked on the debtor of the invoice that it corrects. */
export function debtorColumnsFor({ settings }: Chart): string {
  const customer = `, i.position AS "documentPosition", i.document::json -> 'recipient' AS recipient`;
  return `CASE WHEN i.corrects_id IS NULL THEN i.payment_method
    ELSE (SELECT payment_method FROM invoices WHERE id = i.corrects_id) END AS "paymentMethod"
    ${settings.debtors === 'perCustomer' ? customer : ''}`;
}

/** Gives a customer an account when an export first meets it, and keeps it for good. */
@Injectable()
export class Debtors {
  constructor(
    private readonly database: Database,
    @InjectRepository(Debtor) private readonly rows: Repository<Debtor>,
  ) {}

  async of(tenantId: string, chart: Chart, rows: DebtorRow[]): Promise<(row: DebtorRow) => string> {
    const latest = new Map<string, Customer>();
    for (const { recipient, documentPosition: position = 0 } of rows) {
      const customer = customerOf(recipient);
      if (!recipient || !customer || (latest.get(customer)?.position ?? 0) > position) continue;
      latest.set(customer, { customer, position, recipient, ordinal: 0 });
    }
    if (latest.size > 0) await this.database.transaction((manager) => register(manager, tenantId, chart, latest));
    return ({ recipient, paymentMethod }) => {
      const known = recipient && latest.get(customerOf(recipient) ?? '');
      return known ? String(chart.firstDebtor + known.ordinal) : chart.collectiveDebtor(paymentMethod);
    };
  }

  async *all(tenantId: string): AsyncGenerator<Debtor[]> {
    const last = (await this.rows.maximum('ordinal', { tenantId })) ?? 0;
    for (let first = 1; first <= last; first += DEBTORS_PER_PAGE) {
      const ordinal = Between(first, first + DEBTORS_PER_PAGE - 1);
      yield await this.rows.find({ where: { tenantId, ordinal }, order: { ordinal: 'ASC' } });
    }
  }
}

/** Fills in each customer's ordinal, and stores those that are new or have moved. */
async function register(manager: EntityManager, tenantId: string, chart: Chart, customers: Map<string, Customer>) {
  await manager.query(`SELECT pg_advisory_xact_lock(hashtextextended('datev_debtors ' || $1, 0))`, [tenantId]);
  await manager.query('SET LOCAL enable_seqscan = off');
  const stored = await manager.query<Customer[]>(
    `SELECT found.* FROM unnest($2::text[]) wanted, LATERAL (
       SELECT * FROM datev_debtors WHERE customer = wanted AND uuid_send(tenant_id) = uuid_send($1::uuid) LIMIT 1) found`,
    [tenantId, [...customers.keys()]],
  );
  const known = new Map(stored.map((debtor) => [debtor.customer, debtor]));
  const newest = await manager.findOne(Debtor, { where: { tenantId }, order: { ordinal: 'DESC' } });
  const taken = new Set(Object.values(chart.settings.accounts ?? {}).map(Number));
  let last = newest?.ordinal ?? 0;
  const changed = [];
  for (const customer of customers.values()) {
    const before = known.get(customer.customer);
    if (!before) while (taken.has(chart.firstDebtor + ++last));
    customer.ordinal = before?.ordinal ?? last;
    if (chart.firstDebtor + customer.ordinal >= FIRST_CREDITOR_DIGIT * chart.firstDebtor) {
      const message = 'There are more customers than debtor accounts of this length. Raise it, here and in DATEV.';
      throw new RuleViolation('DATEV_NOT_CONFIGURED', [{ path: 'datev.accountLength', message }]);
    }
    const hasMoved =
      before && before.position < customer.position && !isDeepStrictEqual(before.recipient, customer.recipient);
    if (!before || hasMoved) changed.push(customer);
  }
  const [writes, statement] = [new Writes(), new Statement()];
  writes.add(DEBTORS, tenantId, changed);
  for (const insert of writes.take(statement)) await manager.query(insert, statement.parameters);
}
