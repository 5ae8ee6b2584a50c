import { once } from 'node:events';
import { connect } from 'node:net';
import { createTransport, type SendMailOptions } from 'nodemailer';
import { refused, undelivered, type Guard } from '../outbound.js';
import { isPublicAddress } from '../private-addresses.js';
import type { SmtpServer } from './smtp-url.js';

interface SmtpError extends Error {
  code?: string;
  command?: string;
  responseCode?: number;
  /** One for each recipient that the server would not take. */
  rejectedErrors?: SmtpError[];
  recipient?: string;
}

/** Hands one mail over. The socket is opened here, so that nodemailer looks up and connects to nothing itself. */
export async function handOver(server: SmtpServer, mail: SendMailOptions, { lookup, signal }: Guard): Promise<void> {
  const { host, port, secure, auth, ignoreTLS, rejectUnauthorized } = server;
  const connection = connect({ host, port, lookup, signal, noDelay: true });
  try {
    await once(connection, 'connect');
    const transport = createTransport({
      connection: connection.on('error', () => {}),
      host,
      port,
      secure,
      auth,
      ignoreTLS,
      // Neither a password nor an invoice crosses the internet in the clear, unless the URL says so.
      requireTLS: server.requireTLS || (!ignoreTLS && isPublicAddress(connection.remoteAddress ?? '')),
      tls: { rejectUnauthorized },
      disableFileAccess: true,
      disableUrlAccess: true,
    });
    const { envelope, rejectedErrors = [] } = await transport.sendMail({ ...mail, signal });
    // To nodemailer it is a success if only the blind copy was taken.
    const rejection = rejectedErrors.find(({ recipient }: SmtpError) => recipient === envelope.to[0]);
    if (rejection) throw rejection;
  } catch (error) {
    throw judged(error as SmtpError);
  } finally {
    connection.destroy();
  }
}

/** A wrong password or sender is tried again: once the settings are mended, all waiting mail goes out. */
function judged(error: SmtpError): Error {
  const { code, command, responseCode = 0, message } = error;
  if (code === 'EAUTH') return undelivered('The mail server did not accept the user name and password.');
  const isFinal = responseCode >= 500 && responseCode !== 530 && (command === 'RCPT TO' || command === 'DATA');
  return isFinal ? refused(message.slice(0, 300)) : error;
}
