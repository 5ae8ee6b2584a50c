import { Known, type LookUp, type Questions } from '../database/look-up.js';
import type { Payment } from '../domain/account.js';
import { KEY_LOOK_UP, nameOf } from '../idempotency/key-table.js';
import { COUNTER_LOOK_UP } from '../numbering/counters.js';
import { ACCOUNT_LOOK_UP } from './accounts.js';
import type { Needs } from './action.js';
import { likenessOf, LOOK_ALIKE_LOOK_UP } from './look-alikes.js';
import { PAYMENT_JSON } from './rows/payment-rows.js';

/** Written so, the tenant cannot lead to any other index. */
const REFERENCE_LOOK_UP: LookUp<string, { payment: Payment }> = {
  columns: { reference: ['text', (reference) => reference] },
  sql: `
    SELECT json_strip_nulls(${PAYMENT_JSON}) AS payment FROM payments
    WHERE reference = wanted.reference AND (tenant_id = wanted.tenant_id) IS TRUE ORDER BY position`,
};

/** What a book has read from the database, with its own changes. There is one look-up for each of the `Needs`. */
export class BookContents {
  readonly keys;
  readonly lookAlikes;
  readonly accounts;
  readonly references;
  readonly counters;

  constructor(tenantId: string) {
    this.keys = new Known(tenantId, KEY_LOOK_UP, nameOf);
    this.lookAlikes = new Known(tenantId, LOOK_ALIKE_LOOK_UP, likenessOf);
    this.accounts = new Known(tenantId, ACCOUNT_LOOK_UP, String);
    this.references = new Known(tenantId, REFERENCE_LOOK_UP, String);
    this.counters = new Known(tenantId, COUNTER_LOOK_UP, String);
  }

  want(needs: Needs, questions: Questions): void {
    questions.add(this.keys, needs.keys);
    questions.add(this.lookAlikes, needs.lookAlikesOf);
    questions.add(this.accounts, needs.accounts);
    questions.add(this.references, needs.references);
    questions.add(this.counters, [null]);
  }
}
