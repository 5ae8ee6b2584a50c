import { setTimeout as sleep } from 'node:timers/promises';
import { Controller, Get } from '@nestjs/common';
import { Database } from '../database/database.js';
import { Endpoint } from '../http/endpoint.js';
import { unavailable } from '../http/problem.js';

const PATIENCE_MS = 3000;

export interface Health {
  status: 'ok';
}

@Controller('health')
export class HealthController {
  constructor(private readonly database: Database) {}

  @Get()
  @Endpoint({ summary: 'Whether invoices can be issued', access: 'public', answer: 'Health' })
  async check(): Promise<Health> {
    const writable = this.database.query(`SELECT WHERE current_setting('transaction_read_only') = 'off'`);
    const rows = await Promise.race([writable.catch(() => []), sleep(PATIENCE_MS, [], { ref: false })]);
    if (rows.length === 0) throw unavailable();
    return { status: 'ok' };
  }
}
