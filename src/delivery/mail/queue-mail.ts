import { domainToASCII } from 'node:url';
import { newId } from '../../database/ids.js';
import { faulty } from '../../http/problem.js';
import type { Book } from '../../books/book.js';
import type { LedgerEvent } from '../../books/ledger-event.js';
import type { EmailSettings } from '../../tenants/settings.js';
import type { Tenant } from '../../tenants/tenant.entity.js';

export const MAIL = 'mail';

/** The payload of a mail's operation. */
export interface QueuedMail {
  invoiceId: string;
  to: string;
  /** Fixed when the mail is queued, so that a receiver can tell a repeat. */
  messageId: string;
  /** What is mailed in place of the document itself. */
  letter?: LetterName;
  /** The addresses that an earlier attempt has reached. */
  reached?: string[];
}

/** Something written about a document, such as a reminder. `Mailer.letters` has a writer for each kind. */
export interface LetterName {
  kind: string;
  id: string;
}

export function emailSettingsOf({ settings }: Tenant): EmailSettings {
  if (settings.email) return settings.email;
  throw faulty(422, 'EMAIL_NOT_CONFIGURED', [{ path: '', message: 'Set "email" in the settings first.' }]);
}

/** A sandbox mails only its seller, whoever is asked for. */
export function addresseeOf({ mode, settings }: Tenant, wanted: string | undefined): string | undefined {
  return mode === 'sandbox' ? settings.seller.email : wanted;
}

const NO_ADDRESS = {
  live: { path: 'to', message: 'Is required, as the document has no recipient.email.' },
  sandbox: { path: 'seller.email', message: 'Is required in the settings, as a sandbox mails only its seller.' },
};

/** For a mail that was asked for, and so must have an addressee. */
export function addressFor(tenant: Tenant, wanted: string | undefined): string {
  const to = addresseeOf(tenant, wanted);
  if (!to) throw faulty(422, 'EMAIL_ADDRESS_MISSING', [NO_ADDRESS[tenant.mode]]);
  return to;
}

export function domainOf(from: string): string {
  return domainToASCII(/@([^@>]+)>?$/.exec(from)?.[1] ?? '');
}

export function queueMail(book: Book, invoiceId: string, to: string, correlationId: string, letter?: LetterName) {
  const operationId = newId();
  const domain = domainOf(emailSettingsOf(book.tenant).from);
  const payload: QueuedMail = { invoiceId, to, messageId: `<${operationId}@${domain}>` };
  book.enqueue({ id: operationId, kind: MAIL, payload: { ...payload, letter }, correlationId, invoiceId });
  return { operationId, ...payload };
}

/** Mails each new document that names its recipient's address, if the tenant has asked for that. */
export function queueAutomaticMail(book: Book, events: LedgerEvent[]): void {
  if (!book.tenant.settings.email?.automatic) return;
  for (const event of events) {
    if (event.type !== 'invoice.issued' && event.type !== 'invoice.corrected') continue;
    const { id, recipient } = event.account.invoice;
    const to = recipient.email && addresseeOf(book.tenant, recipient.email);
    if (to) queueMail(book, id, to, event.correlationId);
  }
}
