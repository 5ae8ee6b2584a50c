import { hash } from 'node:crypto';
import { scopeOf } from '../../books/keyed/keyed-action.js';
import { balanceOf } from '../../domain/account.js';
import { REMOVABLE_FIELDS, type ReplacementRequest } from '../../domain/corrections/correction-request.js';
import { WORDING } from '../../domain/corrections/wording.js';
import type { Invoice } from '../../domain/invoice.js';
import { grossOf } from '../../domain/vat.js';
import { REPLACE, replaceInvoice } from '../../invoices/corrections/replace.action.js';
import { invoiceRequestOf } from '../mapping/invoice-request.js';
import type { TaxedItem } from '../mapping/lines.js';
import type { ObservedSale } from '../observed-sale.js';
import { Undecidable } from '../reasons.js';
import type { Memo } from '../records/sale-record.entity.js';
import type { Booking } from './booking.js';
import { correctionsOf, currentOf, type Succession } from './succession.js';

const REASON = { de: 'Bestellung geändert', en: 'Order changed' };

const digest = (value: unknown) => hash('sha256', JSON.stringify(value), 'base64url').slice(0, 16);

/** What an invoice says of an order. The digests are stored, so what goes into them must stay as it is. */
function digestsOf({ items, currency, recipient, shipTo }: ObservedSale): NonNullable<Memo['invoiced']> {
  const { name, street, street2, postcode, city, country, vatId } = recipient;
  const sold = items.map((it) => [it.name, it.quantity, it.grossCents, it.taxes.map((tax) => tax.ratePercent)]);
  return {
    items: digest([currency, sold]),
    // A shop erases old customers' data, and that is no edit.
    party:
      name && street ? digest([name, street, street2, postcode, city, country, vatId, shipTo?.country]) : undefined,
  };
}

/**
 * Replaces the invoice of an order that was edited since the last look, and says whether the invoice now stands for the
 * order. The order is compared with its earlier self, so that a replacement made by hand is not undone.
 */
export async function followEdit(booking: Booking, succession: Succession): Promise<boolean> {
  const { sale, history } = booking;
  const now = digestsOf(sale);
  const before = (history.memo.invoiced ??= now);
  const changed = { items: now.items !== before.items, party: now.party !== undefined && now.party !== before.party };
  const stands = balanceOf(currentOf(succession)).status !== 'cancelled';
  if (!(changed.items || (changed.party && stands)) || sale.cancellation) return true;

  const subject = `edit ${now.items}${now.party ?? ''}`;
  try {
    if (!booking.isDismissed(subject)) await replace(booking, succession, subject, changed);
    history.memo.invoiced = { ...now, party: now.party ?? before.party };
    return true;
  } catch (error) {
    if (!(error instanceof Undecidable)) throw error;
    const { reason, message } = error;
    booking.attend(reason === 'INVOICE_REFUSED' ? 'EDIT_REFUSED' : reason, subject, message);
    return false;
  }
}

async function replace(booking: Booking, succession: Succession, subject: string, changed: Record<string, boolean>) {
  const { book, sale, context } = booking;
  const old = currentOf(succession);
  const name = { scope: scopeOf(REPLACE.name, old.invoice.id), key: sale.keys[0]! };
  await book.lookUp({ keys: [name] });
  const account = await booking.issuing(subject, sale.changedAt ?? booking.now, [name.key], () => {
    const deductions = correctionsOf(succession).flatMap(deductionsFor);
    const request = invoiceRequestOf(
      changed.party ? sale : { ...sale, ...partiesOf(old.invoice) },
      context,
      deductions,
    );
    const { recipient, shipTo, lines, charges = [], pricesIncludeVat, expectedGrossCents, currency } = request;
    const changes: ReplacementRequest = {
      reason: REASON[old.invoice.language],
      ...(changed.party && { recipient, shipTo, remove: REMOVABLE_FIELDS.filter(isOfParty) }),
      ...(changed.items && { lines, charges, discounts: [], pricesIncludeVat, expectedGrossCents, currency }),
    };
    return replaceInvoice(book, old, changes, booking.originOf(name), { vatCharged: true });
  });
  if (!book.key(name)) booking.bindFirst(name, account.invoice.id);
  succession.push(account);
}

const isOfParty = (field: string) => /^(recipient\.(street.|vatId|region)|shipTo)$/.test(field);

const partiesOf = ({ recipient, shipTo }: Invoice) => ({ recipient, shipTo, currentVatId: undefined });

/** An order keeps its refunded lines, and its replacement must not charge them again. */
function deductionsFor({ number, language, vatBreakdown }: Invoice): TaxedItem[] {
  return vatBreakdown.map((group) => {
    const { taxCase, vatCategory, vatRatePercent, exemptionReason, vatCents } = group;
    return {
      name: `${WORDING[language].alreadyCredited}: ${number}`,
      quantity: 1,
      grossCents: -grossOf(group),
      priceIncludesTax: false,
      taxes: [{ cents: -vatCents }],
      untaxed: 'none',
      vat: { taxCase, vatCategory, vatRatePercent, exemptionReason },
    };
  });
}
