import type { EntityManager } from 'typeorm';
import { lookUpAll, type LookUp } from '../database/look-up.js';

/** Looks each of `wanted` up once, however often it is listed. Returns the way to get its rows. */
export async function answersTo<Wanted, Found>(
  manager: EntityManager,
  tenantId: string,
  lookUp: LookUp<Wanted, Found>,
  wanted: Wanted[],
): Promise<(one: Wanted) => Found[]> {
  const columns = Object.values(lookUp.columns);
  const nameOf = (one: Wanted) => columns.map(([, valueOf]) => valueOf(one)).join(' ');
  const distinct = new Map(wanted.map((one) => [nameOf(one), one]));
  const rows = await lookUpAll(manager, tenantId, lookUp, [...distinct.values()]);
  const answers = new Map(distinct.keys().map((name, index) => [name, rows[index]!]));
  return (one) => answers.get(nameOf(one)) ?? [];
}
