import { Injectable } from '@nestjs/common';
import { SecretBox } from '../../config/secret-box.js';
import { Database } from '../../database/database.js';
import { balanceOf } from '../../domain/account.js';
import { isRecord } from '../../http/input/reading.js';
import { loadAccount } from '../../books/accounts.js';
import { InvoiceFiles, type InvoiceFile } from '../../invoices/files/invoice-files.js';
import { Books } from '../../books/books.js';
import { OperationWorker } from '../../operations/operation-worker.js';
import type { Claimed, Ending } from '../../operations/operation.js';
import { SettingsService } from '../../tenants/settings.service.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { MAX_ATTEMPTS, Outbound } from '../outbound.js';
import { mailTextOf } from './mail-text.js';
import { emailSettingsOf, MAIL, queueAutomaticMail, type QueuedMail } from './queue-mail.js';
import { readSmtpUrl, SMTP_URL_PATH } from './smtp-url.js';
import { handOver } from './smtp.js';

const TIMEOUT_SECONDS = 120;

export interface Letter {
  subject: string;
  text: string;
  files: Pick<InvoiceFile, 'name' | 'contentType' | 'bytes'>[];
}

/** Sends queued mail. Each tenant is a lane of its own, as it has a mail server of its own. */
@Injectable()
export class Mailer {
  /** By kind: writes a letter when it is about to be sent, or gives nothing if it is no longer called for. */
  readonly letters = new Map<string, (tenantId: string, id: string) => Promise<Letter | undefined>>();

  constructor(
    private readonly database: Database,
    private readonly tenants: TenantsService,
    private readonly files: InvoiceFiles,
    private readonly secrets: SecretBox,
    private readonly outbound: Outbound,
    books: Books,
    settings: SettingsService,
    worker: OperationWorker,
  ) {
    books.listeners.push(queueAutomaticMail);
    settings.checks.push(async ({ email }, patch) => {
      if (!email || !isRecord(patch.email) || !patch.email.smtpUrl) return;
      outbound.checkEntered(readSmtpUrl(email.smtpUrl).host, SMTP_URL_PATH);
    });
    worker.register<QueuedMail>({
      kind: MAIL,
      concurrency: 300,
      // Mail providers allow an account only a few connections.
      perLane: 3,
      maxAttempts: MAX_ATTEMPTS,
      run: (operation) => this.send(operation),
    });
  }

  private async send({
    tenantId,
    payload: { invoiceId, to, messageId, letter },
  }: Claimed<QueuedMail>): Promise<Ending> {
    const tenant = await this.tenants.get(tenantId);
    const { sealedSmtpUrl, from, bcc } = emailSettingsOf(tenant);
    const server = readSmtpUrl(this.secrets.open(tenantId, sealedSmtpUrl));
    const written = await (letter
      ? this.letters.get(letter.kind)!(tenantId, letter.id)
      : this.coverLetter(tenantId, invoiceId));
    if (!written) return { status: 'succeeded', result: { to, skipped: true } };
    const mail = {
      subject: written.subject,
      text: written.text,
      messageId,
      from,
      // As objects they are one address each, whatever characters they hold.
      to: { name: '', address: to },
      bcc: bcc && tenant.mode === 'live' ? { name: '', address: bcc } : undefined,
      headers: { 'Auto-Submitted': 'auto-generated' },
      attachments: written.files.map(({ name, bytes, contentType }) => ({
        filename: name,
        content: bytes,
        contentType,
      })),
    };
    await this.outbound.call(server.host, TIMEOUT_SECONDS, (guard) => handOver(server, mail, guard));
    return { status: 'succeeded', result: { to, messageId } };
  }

  private async coverLetter(tenantId: string, invoiceId: string): Promise<Letter> {
    const account = await loadAccount(this.database.manager, tenantId, invoiceId);
    const { invoice } = account;
    const file = await this.files.get(tenantId, invoice, invoice.format === 'xrechnung' ? 'xrechnung-cii' : 'pdf');
    return { ...mailTextOf(invoice, balanceOf(account).status !== 'open'), files: [file] };
  }
}
