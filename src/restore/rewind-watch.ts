import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type pg from 'pg';
import type { EntityManager } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { Books } from '../books/books.js';
import { Config } from '../config/config.js';
import { log } from '../config/log.js';
import { Database } from '../database/database.js';
import type { Sighting } from '../ledger/seen-heads.js';
import { Chores } from '../operations/chores.js';
import type { Hold } from '../tenants/hold.js';
import { holdTenants } from './hold-tenants.js';
import { Mark } from './mark.js';
import { isAnyMissing, newestSighting } from './sightings.js';
import { moveBetween, noteWhereabouts, placeOf, readWhereabouts, type Whereabouts } from './whereabouts.js';

const EVERY_MS = 1000;
/** Time for an instance that ran through a failover to vouch for it. */
const VOUCHING_MS = 4 * EVERY_MS;

/** `moved`: the tables are in another place, and whole. */
type Verdict = Hold['cause'] | 'moved' | undefined;

/** Notices a database that was set back by other means than `einmal restore`, and holds its tenants. */
@Injectable()
export class RewindWatch implements OnModuleInit, OnApplicationBootstrap, OnApplicationShutdown {
  /** By tenant: what was in the database, and has not been looked for since. */
  private readonly seen = new Map<string, Sighting>();
  /** Of the database in which that was seen. */
  private lineage = '';
  private mark?: Mark;

  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly chores: Chores,
    { heads }: Books,
  ) {
    heads.onMoved = (sighting) => this.note(sighting);
    heads.onReview = (sighting) => this.look(sighting);
    const doubt = () => heads.doubt();
    const pool = (database.source.driver as PostgresDriver).master as pg.Pool;
    pool.on('acquire', (client) => client.off('error', doubt).on('error', doubt));
  }

  /** Before any request or operation runs. */
  async onModuleInit(): Promise<void> {
    this.mark = await Mark.open(this.config.dataDir);
    const marked = await this.mark?.read();
    if (marked) {
      this.lineage = marked.lineage;
      this.seen.set(marked.tenantId, marked);
    }
    const { manager } = this.database;
    const verdict = await this.judge(manager, await readWhereabouts(manager), [...this.seen.values()]);
    if (verdict === 'failover') await sleep(VOUCHING_MS);
    await this.look();
  }

  onApplicationBootstrap(): void {
    // The embedded database has no other instance, and cannot be swapped without a lost connection.
    if (!this.database.embedded) this.chores.every(EVERY_MS, 'look for a rewind', () => this.look());
  }

  async onApplicationShutdown(): Promise<void> {
    await this.mark?.close();
  }

  private note(sighting: Sighting): void {
    this.seen.set(sighting.tenantId, sighting);
    this.mark?.write({ ...sighting, lineage: this.lineage });
  }

  private async look(also?: Sighting): Promise<void> {
    const { manager } = this.database;
    const seen = [...this.seen.values(), ...(also ? [also] : [])];
    // Read first: if the database is set back in between, this is what is missed next time.
    const newest = await newestSighting(manager);
    const noted = await readWhereabouts(manager);
    if (await this.judge(manager, noted, seen)) return this.act(seen);
    this.lineage = noted?.lineage ?? this.lineage;
    this.forget(seen);
    if (newest && this.seen.size === 0) this.note(newest);
  }

  /** Judges again under a lock, so that of several instances only one holds the tenants. */
  private async act(seen: Sighting[]): Promise<void> {
    const { verdict, lineage } = await this.database.transaction(async (manager) => {
      const verdict = await this.judge(manager, await readWhereabouts(manager, { lock: true }), seen);
      if (verdict && verdict !== 'moved') await holdTenants(manager, verdict);
      return { verdict, ...(await noteWhereabouts(manager)) };
    });
    this.lineage = lineage;
    if (verdict && verdict !== 'moved') {
      log.error({ cause: verdict }, 'The database may have been set back. Every tenant is held until it is resumed');
    }
  }

  private async judge(manager: EntityManager, noted: Whereabouts | undefined, seen: Sighting[]): Promise<Verdict> {
    const here = await placeOf(manager);
    if (!here) return undefined;
    const isOwn = noted?.lineage === this.lineage;
    const sinceLastHold = seen.filter(({ at }) => at > (noted?.heldAt?.getTime() ?? 0));
    if (await isAnyMissing(manager, sinceLastHold, isOwn)) return 'rewind';
    const move = noted ? moveBetween(noted, here) : 'first';
    if (move === 'copy' || (move === 'failover' && !(isOwn && sinceLastHold.length > 0))) return move;
    return move && 'moved';
  }

  private forget(found: Sighting[]): void {
    for (const sighting of found)
      if (this.seen.get(sighting.tenantId) === sighting) this.seen.delete(sighting.tenantId);
  }
}
