import { ForwardOnly } from './forward-only.js';

export class PaymentDetails1800000003000 extends ForwardOnly {
  protected readonly sql = `
    ALTER TABLE payments ADD provider text, ADD reason text;

    -- Several invoices may share one payment. That it is recorded once on each is checked under the ledger lock.
    -- The reference leads, so that no query by tenant alone can take this index.
    DROP INDEX payments_stripe_reference;
    CREATE INDEX payments_reference ON payments (reference, tenant_id) WHERE reference IS NOT NULL;
  `;
}
