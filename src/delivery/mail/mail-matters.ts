import type { Matter } from '../../attention/matter.js';
import type { Claimed } from '../../operations/operation.js';
import type { QueuedMail } from './queue-mail.js';

export const MAIL_FAILED = 'mailFailed';
/** One for the tenant, however much mail waits. */
export const MAIL_DELAYED = { kind: 'mailDelayed', key: 'server' };

export function mailFailed(
  { id, payload: { invoiceId, to } }: Claimed<QueuedMail>,
  isCopy: boolean,
  cause: string,
): Matter {
  const what = isCopy ? `The blind copy of a mail to ${to}` : `A mail to ${to}`;
  return {
    kind: MAIL_FAILED,
    key: id,
    detail: `${what} was not sent. ${cause} Retry its operation, or send the document to another address.`,
    subject: { operationId: id, invoiceId, to, isCopy, cause },
  };
}

export function mailDelayed(cause: string): Matter {
  return { ...MAIL_DELAYED, detail: `Mail is waiting. ${cause} Check "email" in the settings.`, subject: { cause } };
}
