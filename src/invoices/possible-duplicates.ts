import { hash } from 'node:crypto';
import type { Book } from '../books/book.js';
import type { EventListener } from '../books/ledger-event.js';
import { IS_CANCELLED, likenessOf, LOOK_ALIKE_LOOK_UP, type LookAlike } from '../books/look-alikes.js';
import { Known, Questions, type LookUp } from '../database/look-up.js';
import { balanceOf, type Account } from '../domain/account.js';
import type { Draft, Invoice } from '../domain/invoice.js';

// Invoices that look alike share one entry on the attention list, for as long as two of them stand.

const POSSIBLE_DUPLICATE = 'possibleDuplicate';

type Standing = Pick<Invoice, 'id' | 'number' | 'position'>;

const suspects = new WeakMap<Book, Map<Invoice, LookAlike>>();

export function suspectDuplicate(book: Book, invoice: Invoice, twin: LookAlike): void {
  suspects.getOrInsertComputed(book, () => new Map()).set(invoice, twin);
}

/** Some stored look-alikes that are not cancelled. The index's own order keeps this short, however many there are. */
function standingLookUp(limit: number): LookUp<Draft, Standing> {
  return {
    columns: LOOK_ALIKE_LOOK_UP.columns,
    sql: `
      SELECT id, number, position FROM (
        SELECT tenant_id, id, number, position FROM invoices
        WHERE type = 'invoice' AND look_alike(tenant_id, issue_date, gross_cents, currency, recipient_key) =
          look_alike(wanted.tenant_id, wanted.issue_date, wanted.gross_cents, wanted.currency, wanted.recipient_key)
        ORDER BY source = 'api', source OFFSET 0) AS alike
      WHERE tenant_id = wanted.tenant_id AND NOT (${IS_CANCELLED})
      LIMIT ${limit}`,
  };
}

const isCancelled = (account: Account) => balanceOf(account).status === 'cancelled';

export const followDuplicates: EventListener = async (book, events) => {
  const corrected = events.flatMap(
    (event) => (event.type === 'invoice.corrected' && event.account.invoice.corrects?.id) || [],
  );
  const ended = corrected.map((id) => book.loadedAccount(id)).filter(isCancelled);
  const twins = suspects.get(book) ?? new Map<Invoice, LookAlike>();
  const suspected = new Set(twins.keys().map(likenessOf));
  const drafts = [...twins.keys(), ...ended.map(({ invoice }) => invoice)].filter(likenessOf);
  if (drafts.length === 0) return;

  const cancelled = new Set([...book.touched].filter(isCancelled).map(({ invoice }) => invoice.id));
  const [stored, questions] = [
    new Known(book.tenant.id, standingLookUp(2 + cancelled.size), likenessOf),
    new Questions(),
  ];
  // Mostly the twin stands, which spares a round trip under the lock.
  for (const [invoice, twin] of twins) if (!twin.wasCancelled && cancelled.size === 0) stored.set(invoice, [twin]);
  questions.add(stored, drafts);
  await questions.ask(book.manager);
  const own = Map.groupBy(
    [...book.touched].map(({ invoice }) => invoice),
    likenessOf,
  );
  for (const [likeness, draft] of new Map(drafts.map((each) => [likenessOf(each), each]))) {
    const byId = new Map([...stored.get(draft), ...(own.get(likeness) ?? [])].map((found) => [found.id, found]));
    const standing = [...byId.values()].filter(({ id }) => !cancelled.has(id)).sort((a, b) => a.position - b.position);
    const key = hash('sha256', likeness, 'base64url');
    if (standing.length < 2) book.settle(POSSIBLE_DUPLICATE, key);
    else if (suspected.has(likeness) || (await isListed(book, key)))
      raise(book, key, draft, standing[0]!, standing.at(-1)!);
  }
};

/** A cancellation renames the invoices in an entry, but opens none. */
async function isListed({ manager, tenant }: Book, key: string): Promise<boolean> {
  const sql = 'SELECT FROM attention WHERE (tenant_id, kind, key) = ($1, $2, $3)';
  return (await manager.query<unknown[]>(sql, [tenant.id, POSSIBLE_DUPLICATE, key])).length > 0;
}

function raise(
  book: Book,
  key: string,
  { issueDate }: Draft,
  first: Standing,
  { id: invoiceId, number }: Standing,
): void {
  const detail = `${number} has the recipient, date and total of ${first.number}. Cancel one, or dismiss this.`;
  const subject = { invoiceId, number, issueDate, duplicateOfId: first.id, duplicateOf: first.number };
  book.raise({ kind: POSSIBLE_DUPLICATE, key, detail, subject });
}
