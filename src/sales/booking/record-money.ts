import type { Book } from '../../books/book.js';
import { balanceOf, type Payment } from '../../domain/account.js';
import { sumOf } from '../../domain/money.js';
import { badDebtCentsOf } from '../../domain/write-offs.js';
import { referenceOf } from '../../invoices/reference-forms.js';
import { paymentOf } from '../mapping/invoice-request.js';
import type { Receipt, Reversal } from '../observed-sale.js';
import type { Booking } from './booking.js';
import { currentOf, paymentsOf, type Succession } from './succession.js';

/** One reporter's card payment is another's online payment. */
const THROUGH_PROVIDER: Payment['method'][] = ['card', 'online', 'directDebit'];

/** A provider's own id names one movement of money, on whichever invoice it stands. */
export async function isRecordedAnywhere(book: Book, reference: string | undefined): Promise<boolean> {
  return referenceOf(reference) !== undefined && (await book.paymentsWith(reference!)).length > 0;
}

/** Records the money that came in and went back, unless another reporter has. */
export async function recordMoney(booking: Booking, succession: Succession): Promise<void> {
  const { book, sale } = booking;
  const recorded = paymentsOf(succession).filter(({ method }) => method !== 'writeOff');
  const references = new Set(recorded.map(({ reference }) => reference));
  const movements = [...sale.receipts, ...sale.reversals.flatMap((it) => paybacksOf(booking, it, references))];
  const own = new Set(movements.map(({ reference }) => reference));
  const unclaimed = recorded.filter(({ reference }) => !own.has(reference ?? ''));

  for (const movement of movements.filter(({ reference }) => !references.has(reference))) {
    const twin = unclaimed.findIndex((other) => isSameMoney(movement, other));
    if (twin >= 0) {
      unclaimed.splice(twin, 1);
      continue;
    }
    if (await isRecordedAnywhere(book, movement.reference)) continue;
    const amountCents = movement.isRest ? restOf(booking, succession, movement) : movement.amountCents;
    if (amountCents === 0) continue;
    const payment = { ...paymentOf(movement, booking.timeZone), amountCents, bookedOn: booking.openDayOf(movement.at) };
    book.recordPayment(currentOf(succession).invoice.id, { ...payment, carriedOver: false });
  }
}

/** Reporters name the same money differently, unless both use the provider's id. */
function isSameMoney({ amountCents, method, reference }: Receipt, other: Payment): boolean {
  if (other.amountCents !== amountCents || (referenceOf(reference) && referenceOf(other.reference))) return false;
  return other.method === method || THROUGH_PROVIDER.includes(other.method);
}

/** What is missing from all that the source says has come in. An edit made after that day was not paid by it. */
function restOf({ sale }: Booking, succession: Succession, { amountCents, at }: Receipt): number {
  const asPaid = succession.findLast(({ invoice }) => Date.parse(invoice.createdAt) <= at) ?? succession[0]!;
  const reported = sumOf(sale.receipts, (receipt) => Math.max(receipt.amountCents, 0));
  const limit = asPaid === currentOf(succession) ? reported : Math.min(reported, asPaid.invoice.totals.grossCents);
  const received = sumOf(paymentsOf(succession), (it) => (it.reason === 'badDebt' ? 0 : Math.max(it.amountCents, 0)));
  return Math.max(Math.min(amountCents, limit - received), 0);
}

function paybacksOf({ now }: Booking, reversal: Reversal, recorded: Set<string | undefined>): Receipt[] {
  const { id, alias, state, paidBackCents, method, provider, at } = reversal;
  if (paidBackCents === 0) return [];
  const reference = recorded.has(id) ? id : (alias ?? id);
  const payback = { amountCents: -paidBackCents, method, provider, at, reference };
  if (state === 'done') return [payback];
  const cameBack = { amountCents: paidBackCents, method, provider, at: now, reference: `${reference} failed` };
  return recorded.has(reference) && state !== 'pending' ? [payback, cameBack] : [];
}

/** Writes off what the source has given up on, once. Money that comes after all undoes that. */
export function recordBadDebts(booking: Booking, succession: Succession): void {
  const { book, sale } = booking;
  const account = currentOf(succession);
  const writeOff = (amountCents: number, at: number, reference: string) => {
    const day = booking.openDayOf(at, account.invoice.issueDate);
    const payment = { amountCents, paidOn: day, bookedOn: day, reference, carriedOver: false };
    book.recordPayment(account.invoice.id, { ...payment, method: 'writeOff', reason: 'badDebt' });
  };
  for (const { id, at = booking.now, amountCents = Infinity } of sale.badDebts ?? []) {
    const openCents = Math.min(balanceOf(account).openCents, amountCents);
    const isWrittenOff = paymentsOf(succession).some(({ reference }) => reference === `${id} written off`);
    if (openCents > 0 && !isWrittenOff) writeOff(openCents, at, `${id} written off`);
  }
  const recovered = Math.min(-balanceOf(account).openCents, badDebtCentsOf(account));
  if (recovered > 0) writeOff(-recovered, booking.now, `${sale.keys[0]} recovered`);
}
