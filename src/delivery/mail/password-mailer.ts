import { Injectable } from '@nestjs/common';
import { OperationWorker } from '../../operations/operation-worker.js';
import type { Claimed, Ending } from '../../operations/operation.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { PASSWORD_MAIL, PasswordResets } from '../../users/password-resets.js';
import { PostOffice } from './post-office.js';

/** Mails the link for a lost password. Unlike other mail it has no blind copy, and is given up after a few minutes. */
@Injectable()
export class PasswordMailer {
  constructor(
    private readonly tenants: TenantsService,
    private readonly resets: PasswordResets,
    private readonly postOffice: PostOffice,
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
    const mail = await this.resets.mailFor(tenant, payload.userId);
    if (mail) await this.postOffice.send(tenant, mail);
    return { status: 'succeeded' };
  }
}
