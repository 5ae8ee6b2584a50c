import { balanceOf, type NewPayment } from '../../domain/account.js';
import { dayIn } from '../../domain/calendar.js';
import { isStripeReference } from '../../domain/payment-rules.js';
import { invoiceIdOfReference } from '../../invoices/stripe-references.js';
import { openDay, paymentsOf } from '../mapping/invoice-request.js';
import type { Reversal } from '../mapping/reversals.js';
import { currentOf, type Booking, type Chain } from './booking.js';

type Movement = Pick<NewPayment, 'amountCents' | 'method' | 'paidOn' | 'reference'>;

const THROUGH_STRIPE: NewPayment['method'][] = ['card', 'online', 'directDebit'];

/** Records the money that came in and went back, unless the shop has reported it. */
export async function recordMoney(booking: Booking, chain: Chain, reversals: Reversal[]): Promise<void> {
  const { book } = booking;
  const account = currentOf(chain);
  const recorded = chain.flatMap(({ payments }) => payments).filter(({ carriedOver }) => !carriedOver);
  const references = new Set(recorded.map(({ reference }) => reference));
  const movements: Movement[] = [
    ...paymentsOf(booking.sale, booking.timeZone),
    ...reversals.flatMap((reversal) => paybacksOf(booking, reversal, references.has(reversal.id))),
  ];
  const own = new Set(movements.map(({ reference }) => reference));
  const unnamed = recorded.filter(({ reference }) => !own.has(reference) && !isStripeReference(reference));

  for (const movement of movements.filter(({ reference }) => !references.has(reference))) {
    const { method, paidOn, reference = '' } = movement;
    // The shop may have reported it without Stripe's id.
    const twin = unnamed.findIndex(
      (other) =>
        other.amountCents === movement.amountCents &&
        (other.method === method || THROUGH_STRIPE.includes(other.method)),
    );
    if (twin >= 0) {
      unnamed.splice(twin, 1);
      continue;
    }
    if (isStripeReference(reference) && (await invoiceIdOfReference(book.manager, book.tenant.id, reference))) continue;
    // Of money that came by bank, Stripe only knows that the rest is paid. The seller may have recorded parts.
    const byBank = method === 'transfer' && movement.amountCents > 0 && !isStripeReference(reference);
    const amountCents = byBank ? Math.min(movement.amountCents, balanceOf(account).openCents) : movement.amountCents;
    if (byBank && amountCents <= 0) continue;
    const bookedOn = openDay(paidOn, booking.calendar);
    book.recordPayment(account.invoice.id, { ...movement, amountCents, bookedOn, carriedOver: false });
  }
}

function paybacksOf({ book, timeZone }: Booking, reversal: Reversal, isRecorded: boolean): Movement[] {
  const { id, state, paidBackCents, method, at } = reversal;
  if (paidBackCents === 0) return [];
  const payback = { amountCents: -paidBackCents, method, paidOn: dayIn(timeZone, at * 1000), reference: id };
  if (state === 'done') return [payback];
  const cameBack = { amountCents: paidBackCents, method, paidOn: book.today, reference: `${id} failed` };
  return isRecorded && state !== 'pending' ? [payback, cameBack] : [];
}
