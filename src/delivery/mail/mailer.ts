import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { Attention } from '../../attention/attention.js';
import { loadAccount } from '../../books/accounts.js';
import { Books } from '../../books/books.js';
import { Database } from '../../database/database.js';
import { balanceOf } from '../../domain/account.js';
import { Problem, type ProblemBody } from '../../http/problem.js';
import { InvoiceFiles } from '../../invoices/files/invoice-files.js';
import { OperationWorker } from '../../operations/operation-worker.js';
import type { Claimed, Ending } from '../../operations/operation.js';
import type { Tenant } from '../../tenants/tenant.entity.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { MAX_ATTEMPTS } from '../outbound.js';
import { MAIL_DELAYED, MAIL_FAILED, mailDelayed, mailFailed } from './mail-matters.js';
import { mailTextOf } from './mail-text.js';
import { PostOffice, type Letter } from './post-office.js';
import { emailSettingsOf, MAIL, queueAutomaticMail, type QueuedMail } from './queue-mail.js';
import { SettingsFault } from './smtp-replies.js';

export type { Letter };

/** A server that has been out of reach for this many attempts, some ten minutes, is worth a person's time. */
const PATIENT_ATTEMPTS = 10;

/** Sends queued mail. Each tenant is a lane of its own, as it has a mail server of its own. */
@Injectable()
export class Mailer {
  /** By kind: writes a letter when it is about to be sent, or gives nothing if it is no longer called for. */
  readonly letters = new Map<string, (tenantId: string, id: string) => Promise<Letter | undefined>>();

  constructor(
    private readonly database: Database,
    private readonly tenants: TenantsService,
    private readonly files: InvoiceFiles,
    private readonly postOffice: PostOffice,
    private readonly attention: Attention,
    books: Books,
    worker: OperationWorker,
  ) {
    books.listeners.push(queueAutomaticMail);
    worker.register<QueuedMail>({
      kind: MAIL,
      concurrency: 300,
      // Mail providers allow an account only a few connections.
      perLane: 3,
      maxAttempts: MAX_ATTEMPTS,
      run: (operation) => this.run(operation),
      onFailed: (manager, operation, problem) => this.giveUp(manager, operation, problem),
    });
  }

  private async run(operation: Claimed<QueuedMail>): Promise<Ending> {
    const { id, tenantId, lease, payload } = operation;
    const { invoiceId, to, messageId, letter } = payload;
    const tenant = await this.tenants.get(tenantId);
    const written = await (letter
      ? this.letters.get(letter.kind)!(tenantId, letter.id)
      : this.coverLetter(tenantId, invoiceId));
    if (written) await this.send(tenant, operation, written);
    if (lease > 1) {
      await this.attention.settle(tenantId, MAIL_FAILED, [id]);
      await this.attention.settle(tenantId, MAIL_DELAYED.kind, [MAIL_DELAYED.key]);
    }
    return { status: 'succeeded', result: written ? { to, messageId } : { to, skipped: true } };
  }

  /** A server may take one of the two addresses and not the other. A further attempt is then only for that other. */
  private async send(tenant: Tenant, { id, attempts, payload }: Claimed<QueuedMail>, letter: Letter): Promise<void> {
    const { to, messageId, reached = [] } = payload;
    const { bcc } = emailSettingsOf(tenant);
    const wantsCopy = bcc && tenant.mode === 'live' && bcc.toLowerCase() !== to.toLowerCase();
    const open = (wantsCopy ? [to, bcc] : [to]).filter((address) => !reached.includes(address));
    if (open.length === 0) return;
    const refusals = await this.postOffice
      .sendTo(open, tenant, { ...letter, to, messageId })
      .catch((error: unknown) => {
        if (error instanceof Problem) return open.map(() => error);
        throw error;
      });
    const refusal = refusals.find(Boolean);
    if (!refusal) return;
    payload.reached = [...reached, ...open.filter((_, index) => !refusals[index])];
    if (payload.reached.length > reached.length) {
      await this.database.query('UPDATE operations SET payload = $2 WHERE id = $1', [id, JSON.stringify(payload)]);
    }
    if (refusal instanceof SettingsFault || (refusal.status >= 500 && attempts >= PATIENT_ATTEMPTS)) {
      await this.attention.raise(tenant.id, [mailDelayed(refusal.message)]);
    }
    throw refusal;
  }

  private async giveUp(manager: EntityManager, operation: Claimed<QueuedMail>, { detail }: ProblemBody) {
    const { tenantId, lease, payload } = operation;
    const isCopy = payload.reached?.includes(payload.to) ?? false;
    await this.attention.raise(tenantId, [mailFailed(operation, isCopy, detail)], manager);
    if (lease > 1) await this.attention.settle(tenantId, MAIL_DELAYED.kind, [MAIL_DELAYED.key], manager);
  }

  private async coverLetter(tenantId: string, invoiceId: string): Promise<Letter> {
    const account = await loadAccount(this.database.manager, tenantId, invoiceId);
    const { invoice } = account;
    const file = await this.files.get(tenantId, invoice, invoice.format === 'xrechnung' ? 'xrechnung-cii' : 'pdf');
    return { ...mailTextOf(invoice, balanceOf(account).status !== 'open'), files: [file] };
  }
}
