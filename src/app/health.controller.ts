import { Controller, Get } from '@nestjs/common';
import { Database } from '../database/database.js';
import { Endpoint } from '../http/endpoint.js';
import { unavailable } from '../http/problem.js';
import { answerInTime } from './upkeep/answer-in-time.js';

/** SQL cannot ask for free space. This makes the server write a temporary file of 1 MB, which takes no privilege. */
const SPILL_TO_DISK = `SET LOCAL work_mem = '64kB'; SELECT count(*) FROM unnest(array_fill(repeat('x', 8000), ARRAY[128]))`;

export interface Health {
  status: 'ok';
}

@Controller('health')
export class HealthController {
  /** Shared by all who ask meanwhile, since anyone may. */
  private probe?: Promise<boolean>;

  constructor(private readonly database: Database) {}

  @Get()
  @Endpoint({ summary: 'Whether invoices can be issued', access: 'public', answer: 'Health' })
  async check(): Promise<Health> {
    this.probe ??= answerInTime(this.canWrite())
      .then(Boolean)
      .finally(() => (this.probe = undefined));
    if (!(await this.probe)) throw unavailable();
    return { status: 'ok' };
  }

  private async canWrite(): Promise<boolean> {
    const { database } = this;
    const writable = await database.query(`SELECT WHERE current_setting('transaction_read_only') = 'off'`);
    if (writable.length === 0) return false;
    if (database.embedded) return database.embedded.hasRoom();
    await database.query(SPILL_TO_DISK);
    return true;
  }
}
