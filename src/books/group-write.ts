import { deleteMatters, MATTERS, type Matter, type MatterName } from '../attention/matter.js';
import type { Pipeline } from '../database/pipeline.js';
import { allAtOnce, Statement } from '../database/statement.js';
import { Writes } from '../database/writes.js';
import { dropReservations } from '../idempotency/key-table.js';
import { addOperations, endOperations, type Ended } from '../operations/operation-rows.js';
import type { NewOperation } from '../operations/operation.js';

/** All that the books of a group have yet to write. */
export class GroupWrite {
  readonly rows = new Writes();
  readonly ended: Ended[] = [];
  hasQueuedWork = false;
  private readonly matters = new Map<string, MatterName | (MatterName & Matter)>();

  enqueue(tenantId: string, operation: NewOperation): void {
    this.hasQueuedWork = true;
    addOperations(this.rows, tenantId, [operation]);
  }

  /** A whole matter is raised, and one that is only named is settled. The last word on it counts. */
  note(matter: MatterName | (MatterName & Matter)): void {
    this.matters.set(`${matter.tenantId} ${matter.kind} ${matter.key}`, matter);
  }

  /** Comes first, and is awaited: it frees keys that the rows may bind, and throws if a lease was lost. */
  async endOperations({ manager }: Pipeline): Promise<void> {
    const ended = this.ended.splice(0);
    if (ended.length === 0) return;
    const doneIds = ended.filter(({ ending }) => ending.status !== 'queued').map(({ operation }) => operation.id);
    await Promise.all([endOperations(manager, ended), dropReservations(manager, doneIds)]);
  }

  /** Everything else goes as one statement. */
  send(pipeline: Pipeline): Promise<unknown> | undefined {
    const settled = [];
    for (const matter of this.matters.values()) {
      if ('detail' in matter) this.rows.add(MATTERS, matter.tenantId, [matter]);
      else settled.push(matter);
    }
    this.matters.clear();
    const statement = new Statement();
    const sql = allAtOnce([...this.rows.take(statement), deleteMatters(statement, settled)]);
    return sql === undefined ? undefined : pipeline.query(sql, statement.parameters);
  }
}
