import { setTimeout } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../../database/database.js';
import type { Connection } from '../source.js';

/** So many calls after a quiet spell go out without waiting. */
const BURST = 4;

/** Spaces out the calls that all instances together make for one connection. */
@Injectable()
export class Pace implements OnModuleDestroy {
  private stopping = false;

  constructor(private readonly database: Database) {}

  /** Awaited before each call. A pause holds back all of the connection's calls. */
  async turn({ tenantId, source }: Connection, callsPerSecond: number, pauseMs = 0): Promise<void> {
    const gapMs = 1000 / callsPerSecond;
    const [turn] = await this.database.query<{ waitMs: number }>(
      `INSERT INTO source_pace AS pace VALUES ($1, $2, now()) ON CONFLICT (tenant_id, source) DO UPDATE
       SET next_call_at = greatest(pace.next_call_at + $3 * interval '1 ms', now() + $4 * interval '1 ms')
       RETURNING extract(epoch FROM next_call_at - now()) * 1000 AS "waitMs"`,
      [tenantId, source, gapMs, pauseMs || -BURST * gapMs],
    );
    if (turn && turn.waitMs > 0) await setTimeout(turn.waitMs);
    if (this.stopping) throw new Error('The service is stopping.');
  }

  /** The work stays queued. */
  onModuleDestroy(): void {
    this.stopping = true;
  }
}
