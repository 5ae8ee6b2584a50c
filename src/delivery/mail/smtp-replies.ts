import { Problem } from '../../http/problem.js';
import { refused, undelivered } from '../outbound.js';

export interface SmtpError extends Error {
  code?: string;
  command?: string;
  response?: string;
  responseCode?: number;
  /** One for each recipient that the server would not take. */
  rejectedErrors?: SmtpError[];
  recipient?: string;
}

/** A fault of the tenant's mail settings or account. Mail waits, and goes out once they are mended. */
export class SettingsFault extends Problem {
  constructor(detail: string) {
    super(502, 'DELIVERY_FAILED', detail);
  }
}

/** Statuses of RFC 3463: the address is unknown or malformed, or its mailbox is closed or full. */
const ABOUT_THE_MAILBOX = /^\d+[ -]5\.(1\.[1-6]|1\.10|2\.[12]) /;
/** Servers put off their verdict on the greeting and the sender until a recipient is named, or even until the end. */
const ABOUT_THE_SENDER = /^530|relay|authentica|sender|send ?as|\b(helo|ehlo)\b|not verified|sending (quota|limit)/i;
const FORBIDDEN = /^\d+[ -]5\.7\./;

/** What a server's reply means. Nothing for an error that is no reply. */
export function problemOfReply(error: SmtpError | undefined): Problem | undefined {
  if (error?.code === 'EAUTH') return new SettingsFault('The mail server did not accept the user name and password.');
  if (!error?.responseCode) return undefined;
  const { command, responseCode, response = '' } = error;
  const detail = `The mail server answered: ${response.slice(0, 300)}`;
  if (responseCode < 500) return undelivered(detail);
  if (command !== 'RCPT TO' && command !== 'DATA') return new SettingsFault(detail);
  const words = response.replace(/\S+@\S+/g, '');
  const isOurs = ABOUT_THE_SENDER.test(words) || (command === 'RCPT TO' && FORBIDDEN.test(words));
  return isOurs && !ABOUT_THE_MAILBOX.test(words) ? new SettingsFault(detail) : refused(detail);
}
