import type { Pipeline } from './pipeline.js';
import { Statement, type Columns } from './statement.js';

/** A query that is run for many rows in one statement. It must be able to use only one index. */
export interface LookUp<Wanted, Found> {
  columns: Columns<Wanted>;
  /** It reads `wanted.tenant_id` and the `columns` of `wanted`. */
  sql: string;
  /** Only carries the type of its rows. */
  found?: Found;
}

/** A tenant's answers to one look-up, for as long as its ledger is locked. */
export class Known<Wanted, Found> {
  private readonly answers = new Map<string, Found[]>();

  constructor(
    readonly tenantId: string,
    readonly lookUp: LookUp<Wanted, Found>,
    private readonly nameOf: (wanted: Wanted) => string,
  ) {}

  /** Throws for what was never looked up: taking a key for new could issue an invoice twice. */
  get(wanted: Wanted): Found[] {
    const answer = this.answers.get(this.nameOf(wanted));
    if (!answer) throw new Error('Something was read before it was looked up.');
    return answer;
  }

  has(wanted: Wanted): boolean {
    return this.answers.has(this.nameOf(wanted));
  }

  /** Returns the list that its answer will go to, unless it was asked for before. */
  expect(wanted: Wanted): Found[] | undefined {
    const name = this.nameOf(wanted);
    return this.answers.has(name) ? undefined : this.answers.getOrInsert(name, []);
  }

  set(wanted: Wanted, answer: Found[]): void {
    this.answers.set(this.nameOf(wanted), answer);
  }
}

/** The questions of one look-up. The three lists go together. */
interface Open {
  wanted: unknown[];
  tenantIds: string[];
  answers: unknown[][];
}

/** Gathers what any tenants want to know, and asks with one statement for each look-up. */
export class Questions {
  private readonly byLookUp = new Map<LookUp<never, unknown>, Open>();

  /** What is known already may be ahead of its rows, so it is not asked for again. */
  add<Wanted, Found>(known: Known<Wanted, Found>, all: readonly Wanted[] = []): void {
    for (const wanted of all) {
      const answer = known.expect(wanted);
      if (!answer) continue;
      const open = this.byLookUp.getOrInsertComputed(known.lookUp, () => ({ wanted: [], tenantIds: [], answers: [] }));
      open.wanted.push(wanted);
      open.tenantIds.push(known.tenantId);
      open.answers.push(answer);
    }
  }

  ask(pipeline: Pick<Pipeline, 'query'>): Promise<unknown> {
    return Promise.all([...this.byLookUp].map(([lookUp, open]) => ask(pipeline, lookUp, open)));
  }
}

/** One tenant's answers to a look-up, in the order of `wanted`, in one statement. */
export async function lookUpAll<Wanted, Found>(
  connection: Pick<Pipeline, 'query'>,
  tenantId: string,
  lookUp: LookUp<Wanted, Found>,
  wanted: readonly Wanted[],
): Promise<Found[][]> {
  if (wanted.length === 0) return [];
  const answers = wanted.map((): Found[] => []);
  await ask(connection, lookUp, { wanted: [...wanted], tenantIds: wanted.map(() => tenantId), answers });
  return answers;
}

async function ask(
  connection: Pick<Pipeline, 'query'>,
  { columns, sql }: LookUp<never, unknown>,
  { wanted, tenantIds, answers }: Open,
) {
  const statement = new Statement();
  const list = [
    `${statement.column(tenantIds, 'uuid')} AS tenant_id`,
    `${statement.column([...wanted.keys()], 'integer')} AS place`,
    ...statement.columns(columns, wanted as never[]),
  ];
  const rows = await connection.query<{ place: number }>(
    `SELECT wanted.place, found.* FROM (SELECT ${list.join(', ')}) AS wanted, LATERAL (${sql} OFFSET 0) AS found`,
    statement.parameters,
  );
  for (const { place, ...found } of rows) answers[place]!.push(found);
}
