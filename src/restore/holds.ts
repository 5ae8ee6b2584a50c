import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { Attention } from '../attention/attention.js';
import type { Actor } from '../http/caller.js';
import { Problem } from '../http/problem.js';
import { Counter } from '../numbering/counter.entity.js';
import { lastNumbersOf, loseNumbers, runsUpTo } from '../numbering/lose-numbers.js';
import { LostNumbers } from '../numbering/lost-numbers.entity.js';
import { Chores } from '../operations/chores.js';
import { OperationWorker } from '../operations/operation-worker.js';
import { checkMayIssue, type Hold } from '../tenants/hold.js';
import { TenantsService, type Change } from '../tenants/tenants.service.js';
import { HELD } from './hold-tenants.js';
import type { ResumeDto } from './resume.dto.js';
import { settleRetried, withdrawRequests } from './stored-requests.js';

const DEFAULT_REASON = 'Lost when the database was set back to an earlier state.';
const SETTLE_MS = 5000;

export interface HoldAnswer extends Partial<Pick<Hold, 'cause' | 'since'>> {
  tenantId: string;
  held: boolean;
  /** While it is held: the last number that the database knows, in each series and year. */
  lastNumbers?: string[];
}

export interface ResumeAnswer {
  /** All that this tenant has ever lost. */
  lostNumbers: { series: string; firstNumber: string; lastNumber: string; count: number }[];
}

@Injectable()
export class Holds implements OnApplicationBootstrap {
  constructor(
    @InjectRepository(Counter) private readonly counters: Repository<Counter>,
    @InjectRepository(LostNumbers) private readonly lost: Repository<LostNumbers>,
    private readonly tenants: TenantsService,
    private readonly attention: Attention,
    private readonly worker: OperationWorker,
    private readonly chores: Chores,
  ) {
    // It leaves with the hold, and not before.
    attention.onDismiss.set(HELD.kind, async ({ tenantId }) => checkMayIssue(await tenants.get(tenantId), []));
  }

  onApplicationBootstrap(): void {
    this.chores.every(SETTLE_MS, 'settle retried requests', () => settleRetried(this.lost.manager));
  }

  async describe(tenantId: string): Promise<HoldAnswer> {
    const tenant = await this.tenants.get(tenantId);
    if (!tenant.hold) return { tenantId, held: false };
    const counters = await this.counters.find({ where: { tenantId }, order: { series: 'DESC', year: 'ASC' } });
    const { cause, since } = tenant.hold;
    return { tenantId, held: true, cause, since, lastNumbers: lastNumbersOf(tenant, counters) };
  }

  async resume(tenantId: string, actor: Actor, request: ResumeDto): Promise<ResumeAnswer> {
    await this.tenants.change(tenantId, actor, (change) =>
      change.tenant.hold ? this.lift(change, change.tenant.hold, actor, request) : this.repeat(change, request),
    );
    this.worker.wake();
    const runs = await this.lost.find({
      where: { tenantId },
      order: { series: 'ASC', year: 'ASC', firstValue: 'ASC' },
    });
    return {
      lostNumbers: runs.map(({ series, firstNumber, lastNumber, firstValue, lastValue }) => {
        return { series, firstNumber, lastNumber, count: lastValue - firstValue + 1 };
      }),
    };
  }

  private async lift({ manager, tenant, audit }: Change, hold: Hold, actor: Actor, request: ResumeDto): Promise<void> {
    const { lastNumbers, lostKeys = [], reason = DEFAULT_REASON } = request;
    const { cause, since, heldAt } = hold;
    const now = new Date();
    const runs = await runsUpTo(manager, tenant, lastNumbers);
    await loseNumbers(manager, tenant.id, runs, {
      lostSince: new Date(since),
      recordedAt: now,
      actor: actor.name,
      reason,
    });
    if (runs.length > 0)
      await this.attention.raise(tenant.id, await withdrawRequests(manager, tenant.id, heldAt), manager);
    await this.attention.settle(tenant.id, HELD.kind, [HELD.key], manager);
    tenant.hold = null;
    tenant.losses = [...tenant.losses, { since, until: now.toISOString(), keys: [...new Set(lostKeys)] }];
    const lostNumbers = runs.map(({ series, firstNumber, lastNumber }) => ({ series, firstNumber, lastNumber }));
    audit('tenant.resumed', { cause, since, lastNumbers, lostNumbers, lostKeys, reason: request.reason });
  }

  /** Without a hold, the same request again changes nothing, and keys that were found later are added. */
  private async repeat({ manager, tenant, audit }: Change, { lastNumbers, lostKeys = [] }: ResumeDto): Promise<void> {
    const loss = tenant.losses.at(-1);
    const keys = [...new Set(lostKeys).difference(new Set(loss?.keys))];
    if ((await runsUpTo(manager, tenant, lastNumbers)).length > 0 || (keys.length > 0 && !loss)) {
      throw new Problem(
        409,
        'NOT_HELD',
        'This tenant is not held. If documents were lost, the operator runs "einmal hold".',
      );
    }
    if (!loss || keys.length === 0) return;
    tenant.losses = tenant.losses.with(-1, { ...loss, keys: [...loss.keys, ...keys] });
    audit('tenant.keysLost', { lostKeys: keys });
  }
}
