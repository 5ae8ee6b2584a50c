import type { Statement } from '../../database/statement.js';
import { readAhead, select, selectOne } from '../selection/pages.js';
import type { Scope } from '../selection/scope.js';
import { inPeriod, inPositions } from '../selection/selection.js';
import { negated, receivedAmounts, type RateAmounts } from './received-amounts.js';
import { Tally, type TaxQuestion, type TaxSum } from './tax-sums.js';

const ACCOUNTS_PER_PAGE = 1_000;

interface AccountRow {
  vatId: string;
  paidBefore: number;
  paidByEnd: number;
  rates: (RateAmounts & { country: string; issueDate: string; corrects: boolean })[];
}

function paymentsUpToHead(statement: Statement, { head }: Scope): string {
  return `p.method <> 'writeOff' AND p.position <= ${statement.value(head.paymentPosition, 'bigint')}`;
}

/** The positions of the documents that had a payment or a correction in the period. */
async function touchedAccounts(scope: Scope): Promise<number[]> {
  const { database, selection } = scope;
  const { positions } = await selectOne<{ positions: number[] | null }>(database, (statement) => {
    const tenant = statement.value(selection.tenantId, 'uuid');
    return `
      SELECT json_agg(position ORDER BY position) AS positions FROM (
        SELECT i.tenant_id, i.position FROM (
          SELECT invoice_id FROM payments p WHERE tenant_id = ${tenant}
            AND ${inPeriod(statement, selection, 'booked_on')} AND ${paymentsUpToHead(statement, scope)}
          UNION
          SELECT corrects_id FROM invoices WHERE tenant_id = ${tenant}
            AND ${inPeriod(statement, selection, 'issue_date')} AND corrects_id IS NOT NULL
        ) touched, LATERAL (SELECT tenant_id, position FROM invoices WHERE id = touched.invoice_id OFFSET 0) i
      ) i WHERE ${inPositions(statement, selection, 'i')}`;
  });
  return positions ?? [];
}

function selectAccounts(statement: Statement, scope: Scope, positions: number[]): string {
  const { tenantId, from, to, throughPosition } = scope.selection;
  const end = statement.value(to, 'date');
  return `
    SELECT i.recipient_vat_id AS "vatId", paid.*, (
        SELECT json_agg(json_build_object('taxCase', tax_case, 'vatRatePercent', vat_rate_percent, 'country', country,
          'grossCents', net_cents + vat_cents, 'netEurCents', net_eur_cents, 'vatEurCents', vat_eur_cents,
          'issueDate', issue_date, 'corrects', position <> i.position) ORDER BY position, group_index)
        FROM invoice_taxes WHERE tenant_id = i.tenant_id AND position = ANY (i.position || ARRAY(
          SELECT position FROM invoices WHERE corrects_id = i.id AND issue_date + 0 <= ${end}
            AND position + 0 <= ${statement.value(throughPosition, 'bigint')}))
      ) AS rates
    FROM invoices i, LATERAL (
      SELECT coalesce(sum(amount_cents) FILTER (WHERE booked_on < ${statement.value(from, 'date')}), 0) AS "paidBefore",
        coalesce(sum(amount_cents), 0) AS "paidByEnd"
      FROM payments p WHERE invoice_id = i.id AND booked_on <= ${end} AND ${paymentsUpToHead(statement, scope)}
    ) paid
    WHERE i.tenant_id = ${statement.value(tenantId, 'uuid')} AND i.position = ANY (${statement.value(positions, 'bigint[]')})`;
}

function changeIn(from: string, { rates, paidBefore, paidByEnd }: AccountRow): RateAmounts[] {
  const invoiced = rates.filter((rate) => !rate.corrects);
  const corrections = rates.filter((rate) => rate.corrects);
  const earlierCorrections = corrections.filter((rate) => rate.issueDate < from);
  return [
    ...receivedAmounts(paidByEnd, invoiced, corrections),
    ...receivedAmounts(paidBefore, invoiced, earlierCorrections).map(negated),
  ];
}

/** Net and VAT of the money that was received and paid back in the period (Istversteuerung, § 20 UStG). */
export async function receivedSums(scope: Scope, { taxCases, byVatId }: TaxQuestion): Promise<TaxSum[]> {
  const positions = await touchedAccounts(scope);
  const pages = readAhead(0, positions.length, async (start) => {
    const page = positions.slice(start, start + ACCOUNTS_PER_PAGE);
    const rows = await select<AccountRow>(scope.database, (statement) => selectAccounts(statement, scope, page));
    return { rows, reached: start + page.length };
  });
  const tally = new Tally<Omit<TaxSum, 'netCents' | 'vatCents'>>();
  for await (const accounts of pages) {
    for (const account of accounts) {
      const labels = { country: account.rates[0]?.country ?? '', vatId: byVatId ? account.vatId : undefined };
      for (const { taxCase, vatRatePercent, netEurCents, vatEurCents } of changeIn(scope.selection.from, account)) {
        if (taxCases.includes(taxCase)) tally.add({ taxCase, vatRatePercent, ...labels }, netEurCents, vatEurCents);
      }
    }
  }
  return tally.rows().filter(({ netCents, vatCents }) => netCents !== 0 || vatCents !== 0);
}
