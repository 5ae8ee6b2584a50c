import { Controller, Post } from '@nestjs/common';
import { newId } from '../../database/ids.js';
import { addDays, dayIn, type Day } from '../../domain/calendar.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { Endpoint, ISSUERS } from '../../http/endpoint.js';
import { BodyInput } from '../../http/input/input.js';
import { invalid } from '../../http/problem.js';
import { OperationWorker } from '../../operations/operation-worker.js';
import { Connections } from '../connection/connections.js';
import { SyncDto } from '../sales/sales.dto.js';
import type { SyncWork } from './sync.handler.js';
import { walkThrough } from './walk.js';
import { SYNC_WORK } from './work.js';

export interface SyncAnswer {
  operationId: string;
}

const QUARTER_HOUR_MS = 900_000;

@Controller('v1/stripe/sync')
export class SyncController {
  constructor(
    private readonly connections: Connections,
    private readonly worker: OperationWorker,
  ) {}

  @Post()
  @Endpoint({
    summary: "Look through Stripe's payments, invoices and refunds of some days",
    access: ISSUERS,
    body: SyncDto,
    status: 202,
    answer: 'SyncAnswer',
    problems: { 404: ['STRIPE_NOT_CONNECTED'] },
  })
  async sync(@CurrentCaller() caller: Caller, @BodyInput() body: SyncDto): Promise<SyncAnswer> {
    const { tenantId, timeZone, correlationId } = caller;
    const { from, to = dayIn(timeZone, Date.now()) } = body;
    if (to < from) throw invalid([{ path: 'from', message: `Is after ${to}, the last day.` }]);
    await this.connections.get(tenantId);
    const walk = walkThrough(firstSecondOf(from, timeZone), firstSecondOf(addDays(to, 1), timeZone));
    const payload: SyncWork = { walk, thorough: true, queued: 0 };
    const id = newId();
    await this.worker.enqueue(tenantId, [{ id, kind: SYNC_WORK, payload, correlationId }]);
    return { operationId: id };
  }
}

/** Every zone is less than a day from UTC, by whole quarters of an hour. */
export function firstSecondOf(day: Day, timeZone: string): number {
  let instant = Date.parse(addDays(day, -1));
  while (dayIn(timeZone, instant) < day) instant += QUARTER_HOUR_MS;
  return Math.max(0, instant / 1000);
}
