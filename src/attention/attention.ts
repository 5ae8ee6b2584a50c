import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Any, Not, Repository } from 'typeorm';
import { MAX } from 'uuid';
import { Statement } from '../database/statement.js';
import { Writes } from '../database/writes.js';
import type { Caller } from '../http/caller.js';
import { notFound } from '../http/problem.js';
import { AttentionRow } from './attention-row.entity.js';
import { deleteMatters, MATTERS, type Matter } from './matter.js';
import { COUNTS, NEWEST_IDS } from './waiting-matters.js';

export interface AttentionEntry extends Omit<Matter, 'key'> {
  id: string;
  createdAt: Date;
}

export function entryOf({ id, kind, detail, subject, createdAt }: AttentionRow): AttentionEntry {
  return { id, kind, detail, subject, createdAt };
}

/** The list of all that waits for a person. Under the ledger lock, use the book's `raise` and `settle`. */
@Injectable()
export class Attention {
  /** By kind: what else a feature does when a person dismisses one of its matters. It runs first, and may refuse. */
  readonly onDismiss = new Map<string, (caller: Caller, matter: Matter) => Promise<unknown>>();

  constructor(@InjectRepository(AttentionRow) private readonly rows: Repository<AttentionRow>) {}

  async raise(tenantId: string, matters: Matter[], manager = this.rows.manager): Promise<void> {
    const [statement, writes] = [new Statement(), new Writes()];
    writes.add(MATTERS, tenantId, matters);
    for (const insert of writes.take(statement)) await manager.query(insert, statement.parameters);
  }

  async settle(tenantId: string, kind: string, keys: string[], manager = this.rows.manager): Promise<void> {
    const statement = new Statement();
    const names = keys.map((key) => ({ tenantId, kind, key }));
    const sql = deleteMatters(statement, names);
    if (sql) await manager.query(sql, statement.parameters);
  }

  /** For a check that finds all matters of its kind each time: any other of that kind is settled. */
  async replace(tenantId: string, kind: string, matters: Matter[], manager = this.rows.manager): Promise<void> {
    await this.raise(tenantId, matters, manager);
    await manager.delete(AttentionRow, { tenantId, kind, key: Not(Any(matters.map(({ key }) => key))) });
  }

  /** Newest first. */
  async list(
    tenantId: string,
    kind: string | undefined,
    take: number,
    before: string = MAX,
  ): Promise<AttentionEntry[]> {
    const newest = await this.rows.query<{ id: string }[]>(NEWEST_IDS, [tenantId, kind, before, take]);
    const where = { id: Any(newest.map(({ id }) => id)) };
    return (await this.rows.find({ where, order: { id: 'DESC' } })).map(entryOf);
  }

  async counts(tenantId: string): Promise<Record<string, number>> {
    const rows = await this.rows.query<{ name: string; count: number }[]>(COUNTS, [tenantId]);
    return Object.fromEntries(rows.map(({ name, count }) => [name, count]));
  }

  async dismiss(caller: Caller, id: string): Promise<AttentionEntry> {
    const row = await this.rows.findOneBy({ id });
    if (row?.tenantId !== caller.tenantId) throw notFound('entry');
    if (!row.dismissedAt) {
      await this.onDismiss.get(row.kind)?.(caller, row);
      await this.rows.update({ id }, { dismissedAt: new Date() });
    }
    return entryOf(row);
  }
}
