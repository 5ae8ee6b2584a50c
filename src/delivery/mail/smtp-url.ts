import { invalid } from '../../http/problem.js';
import { hostOf } from '../private-addresses.js';

export const SMTP_URL_PATH = 'email.smtpUrl';

/** nodemailer would take any option from the query, among them a program to run and a proxy. It never sees the URL. */
const OPTIONS = ['ignoreTLS', 'requireTLS', 'tls.rejectUnauthorized'];

export interface SmtpServer {
  host: string;
  port: number;
  /** TLS from the first byte, instead of STARTTLS. */
  secure: boolean;
  auth?: { user: string; pass: string };
  ignoreTLS: boolean;
  requireTLS: boolean;
  rejectUnauthorized: boolean;
}

/** Throws a 400 that quotes nothing of the URL, since any part of a mistyped one may be the password. */
export function readSmtpUrl(smtpUrl: string): SmtpServer {
  // Read as ftp:, hosts are put in their one true form, as in a web address: 0x7F.1 becomes 127.0.0.1.
  const url = URL.parse(smtpUrl.replace(/^smtps?:/i, 'ftp:'));
  if (!url || url.pathname !== '/' || smtpUrl.includes('#')) {
    throw unreadable('Must be smtp[s]://user:password@host:port. In a password, write / ? # as %2F %3F %23.');
  }
  for (const [name, value] of url.searchParams) {
    if (!OPTIONS.includes(name) || !['true', 'false'].includes(value)) {
      throw unreadable(`The only options are ${OPTIONS.join(', ')}, each true or false.`);
    }
  }
  const isSmtps = /^smtps:/i.test(smtpUrl);
  const port = Number(new URL(smtpUrl).port || (isSmtps ? 465 : 587));
  return {
    host: hostOf(url),
    port,
    secure: isSmtps || port === 465,
    auth: url.username ? { user: decoded(url.username), pass: decoded(url.password) } : undefined,
    ignoreTLS: url.searchParams.get('ignoreTLS') === 'true',
    requireTLS: url.searchParams.get('requireTLS') === 'true',
    rejectUnauthorized: url.searchParams.get('tls.rejectUnauthorized') !== 'false',
  };
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw unreadable('In a user name or password, write % as %25.');
  }
}

function unreadable(message: string) {
  return invalid([{ path: SMTP_URL_PATH, message }]);
}
