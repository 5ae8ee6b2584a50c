import type { Book } from '../../books/book.js';
import { lookAlikesElsewhere } from '../../books/look-alikes.js';
import { draftInvoice } from '../../domain/draft-invoice.js';
import type { Draft } from '../../domain/invoice.js';
import { refusalOf } from '../../http/problem.js';
import { issueSale } from '../../invoices/issue-sale.js';
import { invoiceRequestOf } from '../mapping/invoice-request.js';
import { Undecidable } from '../reasons.js';
import { THE_INVOICE } from '../records/sale-record.entity.js';
import type { Booking } from './booking.js';
import { belongsToAnotherSale, keysOf } from './find-invoice.js';
import { isRecordedAnywhere } from './record-money.js';
import type { Succession } from './succession.js';

/** Drafts the invoices that these sales may get, and looks up the look-alikes of all at once. */
export async function draftAhead(book: Book, source: string, bookings: Booking[]): Promise<void> {
  const drafted = bookings.flatMap((booking) => {
    const { sale, history, shopDecides } = booking;
    if (sale.stage.stage !== 'due' || history.invoiceIds.length > 0 || shopDecides) return [];
    try {
      return { booking, draft: draftOf(booking) };
    } catch (error) {
      if (error instanceof Undecidable || refusalOf(error)) return [];
      throw error;
    }
  });
  const drafts = drafted.map(({ draft }) => draft);
  const lookAlikes = await lookAlikesElsewhere(book.manager, book.tenant.id, drafts, source);
  drafted.forEach(({ booking, draft }, at) => (booking.drafted = { draft, lookAlikes: lookAlikes[at]! }));
}

/** Issues the invoice of a sale that has none, or throws `Undecidable` and draws no number. */
export function issueInvoice(booking: Booking): Promise<Succession> {
  const { book, sale } = booking;
  const [name] = keysOf(sale);
  return booking.issuing(THE_INVOICE, sale.at, [...sale.keys, ...sale.hints], async () => {
    let draft = booking.drafted?.draft ?? draftOf(booking);
    // Two orders can name one payment, and it is recorded once.
    for (const { reference } of draft.payments) {
      if (await isRecordedAnywhere(book, reference)) draft = draftOf(booking, { payments: [] });
    }
    if (!booking.isDistinct(THE_INVOICE)) await refuseLookAlike(booking);
    const account = await issueSale(book, draft, booking.originOf(name!), { vatCharged: true });
    booking.bindFirst(name!, account.invoice.id);
    return [account];
  });
}

function draftOf({ sale, context }: Booking, changes = {}): Draft {
  return draftInvoice({ ...invoiceRequestOf(sale, context), ...changes }, context);
}

/** The same sale may have come by REST or from another source, under a key that this one does not know. */
async function refuseLookAlike(booking: Booking): Promise<void> {
  for (const { id, number } of booking.drafted?.lookAlikes ?? []) {
    if (await belongsToAnotherSale(booking, await booking.book.succession(id))) continue;
    throw new Undecidable('POSSIBLE_DUPLICATE', `See ${number}.`);
  }
}
