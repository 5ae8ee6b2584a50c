import type { KeyedAction } from '../../books/keyed/keyed-action.js';
import { newId } from '../../database/ids.js';
import type { Table } from '../../database/writes.js';
import { balanceOf } from '../../domain/account.js';
import { addDays, type Day } from '../../domain/calendar.js';
import { sumOf } from '../../domain/money.js';
import type { Seller } from '../../domain/party.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import { RULE_VIOLATION } from '../../domain/total-rules.js';
import { day } from '../../http/input/day-form.js';
import { Field } from '../../http/input/field.js';
import { KeyedDto } from '../../idempotency/key.js';
import { receivablesIn, type Receivable } from '../standing.js';
import { DEBIT_RETURNED, isCollectable, MAX_DEBITS, queuedInvoiceIds, unqueue } from './debit-queue.js';
import { DebitRunRow, runOf } from './debit-run.entity.js';
import type { Debit } from './debit.entity.js';
import type { Creditor } from './pain-008.js';

const DEBITS: Table<Debit> = {
  name: 'debits',
  columns: {
    id: ['uuid', (debit) => debit.id],
    run_id: ['uuid', (debit) => debit.runId],
    invoice_id: ['uuid', (debit) => debit.invoiceId],
    position: ['bigint', (debit) => debit.position],
    amount_cents: ['bigint', (debit) => debit.amountCents],
    collect_on: ['date', (debit) => debit.collectOn],
    attempt: ['integer', (debit) => debit.attempt],
    number: ['text', (debit) => debit.number],
    debtor: ['jsonb', (debit) => JSON.stringify(debit.debtor)],
  },
};

/** All that is open of an invoice, from the account that its mandate names. */
export function debitOf({ account, debits }: Receivable, collectOn: Day): Omit<Debit, 'id' | 'runId'> {
  const { id: invoiceId, position, number, recipient, directDebit } = account.invoice;
  const debtor = { ...directDebit!, name: recipient.name ?? number, city: recipient.city, country: recipient.country };
  const amountCents = balanceOf(account).openCents;
  return { invoiceId, position, number, amountCents, collectOn, attempt: debits.length + 1, status: 'pending', debtor };
}

function creditorOf({ name, accountName, iban, bic, creditorId }: Seller): Creditor {
  if (iban && creditorId) return { name: accountName ?? name, iban, bic, creditorId };
  const path = iban ? 'seller.creditorId' : 'seller.iban';
  throw new RuleViolation('CREDITOR_INCOMPLETE', [{ path, message: 'Is required in the settings for direct debits.' }]);
}

class CollectDto extends KeyedDto {
  @Field(day, { example: '2027-02-03', description: 'The day on which the accounts are debited.' }) collectOn!: Day;
}

export const COLLECT: KeyedAction<CollectDto> = {
  name: 'debitRun',
  dto: CollectDto,
  plan({ collectOn }, { tenant, today }) {
    if (collectOn <= today || collectOn > addDays(today, 365)) {
      const message = `Must be after today, ${today}, and within a year. Banks need the file a working day ahead.`;
      throw new RuleViolation(RULE_VIOLATION, [{ path: 'collectOn', message }]);
    }
    const creditor = creditorOf(tenant.settings.seller);
    return {
      bytes: 1000 * MAX_DEBITS,
      async decide(book) {
        await book.flush();
        const queued = await receivablesIn(book, await queuedInvoiceIds(book.manager, tenant.id, collectOn));
        const id = newId();
        const debits = [...new Set(queued.values())]
          .filter((receivable) => isCollectable(receivable, collectOn))
          .map((receivable) => ({ ...debitOf(receivable, collectOn), id: newId(), runId: id }));
        if (debits.length === 0) {
          const message = 'No open invoice with a mandate is due by then that is not in a run already.';
          throw new RuleViolation('NOTHING_TO_COLLECT', [{ path: 'collectOn', message }]);
        }
        const totals = { count: debits.length, sumCents: sumOf(debits, ({ amountCents }) => amountCents) };
        const run = {
          tenantId: tenant.id,
          id,
          collectOn,
          ...totals,
          creditor,
          createdAt: new Date(book.now),
          cancelledAt: null,
        };
        book.insert(DEBITS, debits);
        for (const { invoiceId, attempt } of debits) if (attempt > 1) book.settle(DEBIT_RETURNED, invoiceId);
        await book.manager.insert(DebitRunRow, run);
        const positions = debits.map(({ position }) => position);
        await unqueue(book, positions);
        return { invoiceId: id, answer: runOf(run) };
      },
    };
  },
};
