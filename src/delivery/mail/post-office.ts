import { Injectable } from '@nestjs/common';
import { SecretBox } from '../../config/secret-box.js';
import { isRecord } from '../../http/input/reading.js';
import type { Problem } from '../../http/problem.js';
import type { InvoiceFile } from '../../invoices/files/invoice-files.js';
import { SettingsService } from '../../tenants/settings.service.js';
import type { Tenant } from '../../tenants/tenant.entity.js';
import { Outbound } from '../outbound.js';
import { emailSettingsOf } from './queue-mail.js';
import { readSmtpUrl, SMTP_URL_PATH } from './smtp-url.js';
import { handOver, oneAddress } from './smtp.js';

const TIMEOUT_SECONDS = 120;

export interface Letter {
  subject: string;
  text: string;
  files?: Pick<InvoiceFile, 'name' | 'contentType' | 'bytes'>[];
}

export interface Mail extends Letter {
  to: string;
  messageId?: string;
}

/** Sends through a tenant's own mail server, at once. Call it from an operation, and hold no connection meanwhile. */
@Injectable()
export class PostOffice {
  constructor(
    private readonly secrets: SecretBox,
    private readonly outbound: Outbound,
    settings: SettingsService,
  ) {
    settings.checks.push(async ({ email }, patch) => {
      if (!email || !isRecord(patch.email) || !patch.email.smtpUrl) return;
      outbound.checkEntered(readSmtpUrl(email.smtpUrl).host, SMTP_URL_PATH);
    });
  }

  /** To `mail.to` alone. Throws a 5xx `Problem` if another attempt may succeed. */
  async send(tenant: Tenant, mail: Mail): Promise<void> {
    const [refusal] = await this.sendTo([mail.to], tenant, mail);
    if (refusal) throw refusal;
  }

  /** Gives for each of `recipients` the reason why the server did not take it, if so. */
  sendTo(recipients: string[], tenant: Tenant, { to, files = [], ...mail }: Mail): Promise<(Problem | undefined)[]> {
    const { sealedSmtpUrl, from } = emailSettingsOf(tenant);
    const server = readSmtpUrl(this.secrets.open(tenant.id, sealedSmtpUrl));
    const message = {
      ...mail,
      from,
      to: oneAddress(to),
      headers: { 'Auto-Submitted': 'auto-generated' },
      attachments: files.map(({ name, bytes, contentType }) => ({ filename: name, content: bytes, contentType })),
    };
    return this.outbound.call(server.host, TIMEOUT_SECONDS, (guard) => handOver(server, message, recipients, guard));
  }
}
