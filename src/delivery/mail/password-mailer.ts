import { Injectable } from '@nestjs/common';
import { OperationWorker } from '../../operations/operation-worker.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { PASSWORD_MAIL, PasswordResets } from '../../users/password-resets.js';
import { PostOffice } from './post-office.js';

/** Mails the link for a lost password. Unlike other mail it has no blind copy, and is given up after a few minutes. */
@Injectable()
export class PasswordMailer {
  constructor(tenants: TenantsService, resets: PasswordResets, postOffice: PostOffice, worker: OperationWorker) {
    worker.register<{ userId: string }>({
      kind: PASSWORD_MAIL,
      concurrency: 20,
      perLane: 1,
      maxAttempts: 8,
      async run({ tenantId, payload }) {
        const tenant = await tenants.get(tenantId);
        const mail = await resets.mailFor(tenant, payload.userId);
        if (mail) await postOffice.send(tenant, mail);
        return { status: 'succeeded' };
      },
    });
  }
}
