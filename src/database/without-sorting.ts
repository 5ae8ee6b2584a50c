import type { EntityManager } from 'typeorm';
import type { Database } from './database.js';

/**
 * For a read that must follow an index, or group by hashing. Without statistics the planner expects one row, takes
 * sorting it for free, and then sorts all that the tenant has.
 */
export function withoutSorting<Result>(
  database: Database,
  read: (manager: EntityManager) => Promise<Result>,
): Promise<Result> {
  return database.transaction(async (manager) => {
    await manager.query('SET LOCAL enable_sort = off');
    return read(manager);
  });
}
