import type { Columns, Statement } from '../database/statement.js';
import type { Draft, Invoice } from '../domain/invoice.js';
import { recipientKeyOf } from './rows/invoice-rows.js';

export type LookAlike = Pick<Invoice, 'id' | 'number' | 'source'>;
export type LookAlikeRow = LookAlike & { signature: string };

const COLUMNS: Columns<Draft> = {
  issue_date: ['date', (draft) => draft.issueDate],
  gross_cents: ['bigint', (draft) => draft.totals.grossCents],
  recipient_key: ['text', recipientKeyOf],
};

function signatureOf(draft: Draft): string | undefined {
  const name = draft.type === 'invoice' ? recipientKeyOf(draft) : undefined;
  return name && `${draft.issueDate} ${draft.totals.grossCents} ${name}`;
}

/** Earlier invoices with the same recipient name, issue date and total. Of several, one from Stripe counts. */
export class LookAlikes {
  private readonly found = new Map<string | undefined, LookAlike>();

  constructor(private readonly tenantId: string) {}

  /** A query whose rows go to `load`. */
  query(statement: Statement, drafts: Draft[]): string {
    return `
      SELECT concat_ws(' ', issue_date, gross_cents, recipient_key) AS signature, found.*
      FROM (${statement.select(COLUMNS, drafts)}) AS wanted, LATERAL (
        SELECT id, number, source FROM invoices
        WHERE tenant_id = ${statement.value(this.tenantId, 'uuid')} AND type = 'invoice'
          AND (issue_date, gross_cents, recipient_key) = (wanted.issue_date, wanted.gross_cents, wanted.recipient_key)
        ORDER BY source DESC LIMIT 1) AS found`;
  }

  load(rows: LookAlikeRow[]): void {
    for (const row of rows) this.note(row.signature, row);
  }

  add(invoice: Invoice): void {
    this.note(signatureOf(invoice), invoice);
  }

  of(draft: Draft): LookAlike | undefined {
    return this.found.get(signatureOf(draft));
  }

  private note(signature: string | undefined, invoice: LookAlike): void {
    if (signature && this.found.get(signature)?.source !== 'stripe') this.found.set(signature, invoice);
  }
}
