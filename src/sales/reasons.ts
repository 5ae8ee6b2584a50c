/** Why a sale has the status that it has, and what the seller can do about it. `{source}` is the source's title. */
export const REASONS = {
  waiting: {
    NOT_PAID: 'The payment has not arrived yet.',
    NOT_FULFILLED: 'The order is not fulfilled yet.',
    GRACE_PERIOD: 'The payment may still turn out to belong to a checkout, an invoice or an order.',
    SOURCE_INCOMPLETE: '{source} does not show all objects of this sale yet.',
    AWAITING_SHOP: 'The shop has not issued its document yet.',
  },
  skipped: {
    ZERO_TOTAL: 'The total is 0.',
    NEVER_PAID: 'The payment failed, or the sale expired or was voided before it was invoiced.',
    BEFORE_START: 'The sale is from before startsOn.',
    MANAGED_PAYMENTS: 'The provider is the merchant of record, and invoices this sale itself.',
    TEST_ORDER: 'A test order takes no live number.',
    CANCELLED: 'The order was deleted, or paid back in full, before it was invoiced.',
    DISMISSED: 'The sale was dismissed.',
  },
  needsAttention: {
    ADDRESS_MISSING: "The recipient's name or address is missing. Retry with recipient.",
    VAT_UNKNOWN: '{source} does not say which VAT applies. Retry with defaultVat, or set it for all sales.',
    SUPPLY_UNKNOWN: 'The VAT depends on what was sold. Retry with supplies, or set it for all sales.',
    FOREIGN_TAX: 'A tax was charged that this invoice cannot show. Invoice the sale by other means, and dismiss it.',
    EXCHANGE_RATE_MISSING: 'There is no EUR rate for this sale. Retry with exchangeRate.',
    TOTAL_MISMATCH: "The lines do not add up to what was charged. Post the invoice under this sale's key.",
    NEGATIVE_TOTAL: 'The total is below 0. Credit the earlier invoice, and dismiss this sale.',
    INVOICE_REFUSED: 'The invoice would break a rule. Mend the cause, and retry.',
    SHARED_PAYMENT: 'One payment settles several invoices. Record its parts yourself, and dismiss it.',
    OBJECTS_MISSING: 'After a day, {source} still shows this sale only in part. Check it there, and retry.',
    KEY_CONFLICT: "The sale's keys lead to another sale's invoice. Retry with distinctSale, or with invoiceId.",
    AMOUNT_DIFFERS: "The invoice's amount is not the sale's. Replace the invoice and retry, or dismiss to accept it.",
    POSSIBLE_DUPLICATE: 'Another invoice looks the same. Retry with its invoiceId, or with distinctSale.',
    POSSIBLY_LOST: 'Its document may have been lost in a restore. If so dismiss, else retry.',
    INVOICE_MISSING: "The shop issued no invoice within a day. Post it under this sale's key, or retry with invoiceId.",
    CREDIT_NOTE_MISSING:
      "The shop issued no credit note within a day. Enter the refund there, post one under the refund's id, or dismiss.",
    POSSIBLE_DUPLICATE_CREDIT:
      'Another correction may cover this already. If so dismiss, else retry with distinctSale.',
    CREDIT_REFUSED: 'The credit note would break a rule. Correct the invoice yourself, and dismiss.',
    REFUND_WITHOUT_INVOICE:
      'A sale that was not invoiced here was refunded. Post a credit note under its id, or dismiss.',
    REFUND_FAILED: 'A refund failed, so the customer is still owed the money. Refund again, or dismiss.',
    CREDIT_NOTE_VOIDED:
      '{source} took back what a correction here was issued for. Invoice the amount again, and dismiss.',
    DISPUTE: 'The payment is disputed. The outcome is booked when it comes.',
    DISPUTE_LOST: 'A dispute was lost, and its amount written off as a bad debt. Undo that to pursue it, or dismiss.',
    ORDER_CANCELLED: 'The order is cancelled, but its money is not paid back. Refund it in the shop, or dismiss.',
    PAYMENT_FAILED: 'The shop now shows the payment as failed. Record the money that went back, and dismiss.',
    ORDER_DELETED: 'The order was deleted, and its invoice stands. Cancel that if the sale is off, and dismiss.',
    ID_REUSED: 'The shop gave the id of an invoiced order to another one. Post its invoice yourself, and dismiss.',
    EDIT_REFUSED: 'The order was edited, but its invoice could not be replaced. Mend the cause and retry, or dismiss.',
  },
} as const;

export type Reason<Status extends keyof typeof REASONS> = keyof (typeof REASONS)[Status];
export type AttentionReason = Reason<'needsAttention'>;

/** Going on would take a guess. The message holds the particulars, if there are any. */
export class Undecidable extends Error {
  constructor(
    readonly reason: AttentionReason,
    particulars = '',
  ) {
    super(particulars);
  }
}
