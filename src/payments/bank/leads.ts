import type { EntityManager } from 'typeorm';
import { isPayoutSender } from '../../sales/balance/payout-senders.js';
import type { Tenant } from '../../tenants/tenant.entity.js';
import { idOfSepaId } from '../debits/pain-008.js';
import { answersTo } from '../answers-to.js';
import type { BankRow } from './bank-transaction.entity.js';
import { findInvoices } from './find-invoices.js';
import { DEBIT_BY_ID, PAYOUT, PENDING_DEBITS, RUNS_BEFORE, type FoundDebit } from './look-ups.js';
import type { Option, Verdict } from './matching/verdict.js';

/** Where to look for what a transaction pays. It is found outside the lock, and judged under it. */
export interface Lead {
  row: BankRow;
  /** If it has nothing to do with any invoice. */
  verdict?: Verdict;
  /** Runs whose credit it may be, each with its debits. */
  runs: FoundDebit[][];
  /** The one debit that it names by its id. */
  debit?: FoundDebit;
  places: Option<{ id: string }>[][];
}

export function invoiceIdsOf({ runs, debit, places }: Lead): string[] {
  const debits = [...runs.flat(), ...(debit ? [debit] : [])];
  return [...debits.map(({ invoiceId }) => invoiceId), ...places.flat().map(({ item }) => item.id)];
}

export async function findLeads(manager: EntityManager, tenant: Tenant, rows: BankRow[]): Promise<Lead[]> {
  const mayBePayout = (row: BankRow) => row.amountCents > 0 && isPayoutSender(`${row.partyName} ${row.text}`);
  const payoutOf = await answersTo(manager, tenant.id, PAYOUT, rows.filter(mayBePayout));
  const debitIds = rows.flatMap(({ details }) => idOfSepaId(details.endToEndId) ?? []);
  const debitOf = await answersTo(manager, tenant.id, DEBIT_BY_ID, debitIds);
  const runsOf = await findRuns(manager, tenant, rows);
  const places = await findInvoices(manager, tenant, rows);

  return rows.map((row, index): Lead => {
    const options = places[index]!.flat();
    // A provider can also be a customer.
    const isCustomer = options.some(({ trust, isPayer }) => trust === 'named' && isPayer);
    const verdict = asideFromSales(row, mayBePayout(row) ? payoutOf(row)[0]?.id : undefined, isCustomer);
    if (verdict) return { row, verdict, runs: [], places: [] };
    const [debit] = debitOf(idOfSepaId(row.details.endToEndId) ?? '');
    const namesInvoice = options.some(({ trust }) => trust === 'named');
    return { row, debit, places: places[index]!, runs: debit || namesInvoice ? [] : runsOf(row) };
  });
}

function asideFromSales(row: BankRow, payoutId: string | undefined, isCustomer: boolean): Verdict | undefined {
  if (row.reason === 'itemised') return { status: 'ignored', reason: 'itemised', allocations: [] };
  if (payoutId && row.reason !== 'possibleRepeat')
    return { status: 'matched', reason: 'payout', payoutId, allocations: [] };
  const isPayout = row.amountCents > 0 && !isCustomer && isPayoutSender(row.partyName ?? '');
  return isPayout ? { status: 'ignored', reason: 'payout', allocations: [] } : undefined;
}

/** A bank credits a run in one sum, with no other party. It may have left out the debits that it refused. */
async function findRuns(manager: EntityManager, tenant: Tenant, rows: BankRow[]) {
  const own = [null, tenant.settings.seller.iban];
  const isBatch = (row: BankRow) =>
    row.amountCents > 0 &&
    row.currency === 'EUR' &&
    (own.includes(row.partyIban) || idOfSepaId(row.details.batchId) !== undefined);
  const nearOf = await answersTo(
    manager,
    tenant.id,
    RUNS_BEFORE,
    rows.filter(isBatch).map(({ bookedOn }) => bookedOn),
  );
  const runIdsOf = (row: BankRow) => {
    const fitting = nearOf(row.bookedOn).filter((run) => [run.sumCents, run.pendingCents].includes(row.amountCents));
    const named = fitting.filter(({ id }) => id === idOfSepaId(row.details.batchId));
    const isAnonymous =
      isBatch(row) &&
      (!row.partyName || row.partyIban || /sammel|lastschr|einzug/i.test(`${row.partyName} ${row.text}`));
    return (named.length > 0 || !isAnonymous ? named : fitting).map(({ id }) => id);
  };
  const debitsOf = await answersTo(manager, tenant.id, PENDING_DEBITS, rows.flatMap(runIdsOf));
  return (row: BankRow) => runIdsOf(row).map(debitsOf);
}
