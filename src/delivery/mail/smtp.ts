import { once } from 'node:events';
import { connect } from 'node:net';
import { hostname } from 'node:os';
import type { SendMailOptions } from 'nodemailer';
import type { Problem } from '../../http/problem.js';
import type { Guard } from '../outbound.js';
import { isPublicAddress } from '../private-addresses.js';
import { domainOf } from './queue-mail.js';
import { problemOfReply, type SmtpError } from './smtp-replies.js';
import type { SmtpServer } from './smtp-url.js';

/**
 * Hands one mail over, and gives for each of `recipients` the reason why it was not taken, if so. The socket is opened
 * here, so that nodemailer looks up and connects to nothing itself.
 */
export async function handOver(
  server: SmtpServer,
  mail: SendMailOptions & { from: string },
  recipients: string[],
  { lookup, signal }: Guard,
): Promise<(Problem | undefined)[]> {
  const { host, port, secure, auth, ignoreTLS, rejectUnauthorized } = server;
  const { createTransport } = await import('nodemailer');
  const connection = connect({ host, port, lookup, signal, noDelay: true });
  try {
    await once(connection, 'connect');
    const transport = createTransport({
      connection: connection.on('error', () => {}),
      name: greetingName(hostname(), mail.from),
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
    const to = recipients.map(oneAddress);
    const sent = await transport.sendMail({ ...mail, envelope: { from: mail.from, to }, signal });
    const rejections: SmtpError[] = sent.rejectedErrors ?? [];
    return sent.envelope.to.map((address) => problemOfReply(rejections.find(({ recipient }) => recipient === address)));
  } catch (error) {
    const { command, rejectedErrors } = error as SmtpError;
    if (command === 'RCPT TO' && rejectedErrors) return rejectedErrors.map(problemOfReply);
    throw problemOfReply(error as SmtpError) ?? error;
  } finally {
    connection.destroy();
  }
}

/** As an object it is one address, whatever characters it holds. */
export const oneAddress = (address: string) => ({ name: '', address });

/** Relays refuse a greeting that names no domain, and a container's host name is none. */
export function greetingName(hostName: string, from: string): string {
  const isDomain = /\.[a-z]{2,}$/i.test(hostName) && !/\.(local|localdomain|lan|home|internal)$/i.test(hostName);
  return isDomain ? hostName : domainOf(from);
}
