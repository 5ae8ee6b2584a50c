import { ForwardOnly } from './forward-only.js';

export class ForeignDocuments1800000009002 extends ForwardOnly {
  protected readonly sql = `CREATE INDEX invoices_foreign ON invoices (uuid_send(id)) WHERE exchange_rate IS NOT NULL`;
}
