import { ArrayMinSize, IsOptional, MaxLength, Min } from 'class-validator';
import { resolveInvoiceId } from '../../books/accounts.js';
import type { Book } from '../../books/book.js';
import type { KeyedAction } from '../../books/keyed/keyed-action.js';
import { isBetweenZeroAnd } from '../../domain/allocation.js';
import { sumOf } from '../../domain/money.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import { RULE_VIOLATION } from '../../domain/total-rules.js';
import { Field, type Dto } from '../../http/input/field.js';
import { list, object } from '../../http/input/nested-forms.js';
import { cents } from '../../http/input/number-forms.js';
import { flag, reference } from '../../http/input/text-forms.js';
import { Problem } from '../../http/problem.js';
import { KeyedDto } from '../../idempotency/key.js';
import { receivablesIn, type Receivable } from '../standing.js';
import type { BankRow } from './bank-transaction.entity.js';
import { answerOf, findTransaction } from './bank-transactions.js';
import { Bookings } from './bookings.js';
import { recordedOn } from './matching/shares.js';
import { allocate, centsOf, type Allocation, type Verdict } from './matching/verdict.js';
import { openItemOf } from './open-item.js';

class AllocationDto {
  @Field(reference, { example: 'RE-2026-1', description: 'Its id or its number.' }) @MaxLength(100) invoiceId!: string;
  @Field(cents, { example: 5950, description: "In the invoice's currency. Negative for money paid back." })
  amountCents!: number;
  @Field(cents, 'To be written off as Skonto.') @IsOptional() @Min(0) cashDiscountCents?: number;
  @Field(cents, "A reminder's fee, paid on top.") @IsOptional() @Min(0) feeCents?: number;
  @Field(cents, 'Default interest, paid on top.') @IsOptional() @Min(0) interestCents?: number;
  @Field(flag, 'Whether the payment was recorded by hand already. Unless given: if an equal one is there.')
  @IsOptional()
  recorded?: boolean;
}

class MatchDto extends KeyedDto {
  @Field(list(object(AllocationDto), 1000))
  @ArrayMinSize(1, { message: 'Needs an allocation.' })
  allocations!: AllocationDto[];
}

/** Nothing, if the transaction is as it should be. */
type Change = { verdict: Verdict; receivables?: Map<string, Receivable> } | undefined;

function byHand<Request extends object>(
  name: string,
  dto: Dto<Request>,
  changeOf: (row: BankRow, book: Book, request: Request) => Change | Promise<Change>,
): KeyedAction<Request> {
  return {
    name,
    dto,
    hasOwnSubject: true,
    isKeyOptional: true,
    plan: (request, { invoiceId: id }) => ({
      async decide(book) {
        const row = await findTransaction(book.manager, book.tenant.id, id);
        const change = await changeOf(row, book, request);
        if (!change) return { invoiceId: row.id, status: 200, answer: answerOf(row) };
        const ids = row.allocations.map(({ invoiceId }) => invoiceId);
        const bookings = new Bookings(book, change.receivables ?? (await receivablesIn(book, ids)));
        const answer = answerOf(bookings.apply(row, change.verdict));
        await bookings.save();
        return { invoiceId: row.id, answer };
      },
    }),
  };
}

const alreadyMatched = () => new Problem(409, 'ALREADY_MATCHED', 'The transaction is matched. Unmatch it first.');
const refusal = (path: string, message: string) => new RuleViolation(RULE_VIOLATION, [{ path, message }]);

export const UNMATCH = byHand('bankUnmatch', KeyedDto, ({ status }) =>
  status === 'unmatched' ? undefined : { verdict: { status: 'unmatched', reason: 'undone', allocations: [] } },
);

export const IGNORE = byHand('bankIgnore', KeyedDto, ({ status }) => {
  if (status === 'matched') throw alreadyMatched();
  return status === 'ignored' ? undefined : { verdict: { status: 'ignored', reason: 'byHand', allocations: [] } };
});

export const MATCH = byHand('bankMatch', MatchDto, async (row, book, { allocations: given }) => {
  await book.flush();
  const ids: string[] = [];
  for (const { invoiceId } of given) {
    const { invoice } = await book.account(await resolveInvoiceId(book.manager, book.tenant.id, invoiceId));
    ids.push(invoice.corrects?.id ?? invoice.id);
  }
  const receivables = await receivablesIn(book, ids);
  if (row.status === 'matched') {
    const currentId = (id: string) => receivables.get(id)?.account.invoice.id;
    const wanted = given.map(({ amountCents }, index) => `${currentId(ids[index]!)} ${amountCents}`);
    const booked = row.allocations.map(({ invoiceId, amountCents }) => `${invoiceId} ${amountCents}`);
    if (wanted.sort().join() === booked.sort().join()) return undefined;
    throw alreadyMatched();
  }
  const allocations = given.map((one, index) => allocationOf(one, receivables.get(ids[index]!)!, row, index));
  if (new Set(allocations.map(({ invoiceId }) => invoiceId)).size < allocations.length) {
    throw refusal('allocations', 'An invoice is named twice.');
  }
  const total = sumOf(allocations, centsOf);
  const isForeign = ids.some((id) => receivables.get(id)!.account.invoice.currency !== row.currency);
  if (isForeign ? total * row.amountCents <= 0 : total === 0 || !isBetweenZeroAnd(row.amountCents, total)) {
    throw refusal('allocations', `They add up to ${total} cents, but the transaction has ${row.amountCents}.`);
  }
  return { verdict: { status: 'matched', reason: 'byHand', allocations }, receivables };
});

function allocationOf(given: AllocationDto, receivable: Receivable, row: BankRow, index: number): Allocation {
  const { amountCents, cashDiscountCents, feeCents, interestCents, recorded } = given;
  const item = openItemOf(receivable, row);
  const isAnyDay = recorded || !isBetweenZeroAnd(item.openCents, amountCents);
  const linked = recorded !== false && recordedOn(item, amountCents, row.bookedOn, isAnyDay ? Infinity : undefined);
  const { debit } = item;
  const isDebit =
    debit?.amountCents === Math.abs(amountCents) &&
    (amountCents < 0 ? row.details.isReturn : !debit.isCollected && row.bookedOn >= debit.collectOn);
  const refuse = (field: string, message: string) => refusal(`allocations[${index}].${field}`, message);
  if (amountCents === 0) throw refuse('amountCents', 'Must not be 0.');
  if (recorded && !linked) throw refuse('recorded', `${item.number} has no such payment that is not linked yet.`);
  const staysOpen = item.openCents - (linked ? 0 : amountCents);
  if (cashDiscountCents && cashDiscountCents > staysOpen)
    throw refuse('cashDiscountCents', `Only ${staysOpen} cents stay open.`);
  const more = { cashDiscountCents, feeCents, interestCents, debitId: isDebit ? debit?.id : undefined };
  return { ...(linked || allocate(item, amountCents)), ...more };
}
