/** Why a sale has the status that it has, and what the seller can do about it. */
export const REASONS = {
  waiting: {
    NOT_PAID: 'The payment has not arrived yet.',
    GRACE_PERIOD: 'The payment may still turn out to belong to a Checkout session or an invoice.',
    STRIPE_INCOMPLETE: 'Stripe does not show all objects of this sale yet.',
    AWAITING_SHOP: 'The shop has not posted its document yet.',
  },
  skipped: {
    ZERO_TOTAL: 'The total is 0.',
    NEVER_PAID: 'The payment failed, or the sale expired or was voided before it was invoiced.',
    BEFORE_START: 'The sale is from before startsOn.',
    MANAGED_PAYMENTS: 'Stripe is the merchant of record, and invoices this sale itself.',
    DISMISSED: 'The sale was dismissed.',
  },
  needsAttention: {
    ADDRESS_MISSING: "The recipient's name or address is missing. Retry with recipient.",
    VAT_UNKNOWN: 'Stripe does not say which VAT applies. Retry with defaultVat, or set it for all sales.',
    FOREIGN_TAX: 'Stripe charged a tax that this invoice cannot show. Invoice the sale by other means, and dismiss it.',
    EXCHANGE_RATE_MISSING: 'Stripe has no EUR rate for this sale. Retry with exchangeRate.',
    TOTAL_MISMATCH: "The lines do not add up to Stripe's total. Post the invoice under this sale's key.",
    NEGATIVE_TOTAL: 'The total is below 0. Credit the earlier invoice, and dismiss this sale.',
    INVOICE_REFUSED: 'The invoice would break a rule. Mend the cause, and retry.',
    SHARED_PAYMENT: 'One payment settles several Stripe invoices. Record its parts yourself, and dismiss it.',
    OBJECTS_MISSING: 'After a day, Stripe still does not show all objects of this sale. Check it there, and retry.',
    KEY_CONFLICT: "The sale's keys lead to another sale's invoice. Retry with distinctSale, or with invoiceId.",
    AMOUNT_DIFFERS: "The invoice's amount is not Stripe's. Replace the invoice and retry, or dismiss to accept it.",
    POSSIBLE_DUPLICATE: 'A posted invoice looks the same. Retry with its invoiceId, or with distinctSale.',
    INVOICE_MISSING: "The shop posted no invoice within a day. Post it under this sale's key, or retry with invoiceId.",
    CREDIT_NOTE_MISSING: "The shop posted no credit note within a day. Post it under Stripe's id, or dismiss.",
    POSSIBLE_DUPLICATE_CREDIT:
      'A posted correction may cover this already. If so dismiss, else retry with distinctSale.',
    CREDIT_REFUSED: 'The credit note would break a rule. Correct the invoice yourself, and dismiss.',
    REFUND_WITHOUT_INVOICE:
      'A sale that was not invoiced here was refunded. Post a credit note under its id, or dismiss.',
    REFUND_FAILED: 'A refund failed, so the customer is still owed the money. Refund again, or dismiss.',
    CREDIT_NOTE_VOIDED: 'Stripe voided a credit note that was issued here. Invoice the amount again, and dismiss.',
    DISPUTE: 'The payment is disputed. Once that is decided, book the outcome and dismiss.',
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
