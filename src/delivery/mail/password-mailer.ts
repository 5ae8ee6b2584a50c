import { Injectable } from '@nestjs/common';
import { SecretBox } from '../../config/secret-box.js';
import { OperationWorker } from '../../operations/operation-worker.js';
import type { Claimed, Ending } from '../../operations/operation.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { PASSWORD_MAIL, PasswordResets } from '../../users/password-resets.js';
import { Outbound } from '../outbound.js';
import { emailSettingsOf } from './queue-mail.js';
import { readSmtpUrl } from './smtp-url.js';
import { handOver } from './smtp.js';

const TIMEOUT_SECONDS = 60;

/** Mails the link for a lost password. Unlike other mail it has no blind copy, and is given up after a few minutes. */
@Injectable()
export class PasswordMailer {
  constructor(
    private readonly tenants: TenantsService,
    private readonly resets: PasswordResets,
    private readonly secrets: SecretBox,
    private readonly outbound: Outbound,
    worker: OperationWorker,
  ) {
    worker.register<{ userId: string }>({
      kind: PASSWORD_MAIL,
      concurrency: 20,
      perLane: 1,
      maxAttempts: 8,
      run: (operation) => this.send(operation),
    });
  }

  private async send({ tenantId, payload }: Claimed<{ userId: string }>): Promise<Ending> {
    const tenant = await this.tenants.get(tenantId);
    const { sealedSmtpUrl, from } = emailSettingsOf(tenant);
    const server = readSmtpUrl(this.secrets.open(tenantId, sealedSmtpUrl));
    const written = await this.resets.mailFor(tenant, payload.userId);
    if (written) {
      const headers = { 'Auto-Submitted': 'auto-generated' };
      const mail = { ...written, from, to: { name: '', address: written.to }, headers };
      await this.outbound.call(server.host, TIMEOUT_SECONDS, (guard) => handOver(server, mail, guard));
    }
    return { status: 'succeeded' };
  }
}
