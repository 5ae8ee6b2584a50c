import type { EntityManager } from 'typeorm';

/** Where the tables lie. Loading a dump gives them another `tableOid`, and promoting a standby another `timeline`. */
export interface Place {
  /** PostgreSQL's system identifier, and the database's oid. */
  cluster: string;
  major: number;
  timeline: number;
  tableOid: number;
}

export interface Whereabouts extends Place {
  /** Tells these books from others that once had the same data folder. Copies share it. */
  lineage: string;
  /** When the tenants were last held. What went missing before that is known to be missing. */
  heldAt: Date | null;
}

// Just after a promotion only the second of the two has the new timeline.
const HERE = `
  SELECT (SELECT system_identifier FROM pg_control_system()) || '/' || oid AS cluster,
    current_setting('server_version_num')::integer / 10000 AS major,
    greatest((pg_control_checkpoint()).timeline_id, (pg_control_recovery()).min_recovery_end_timeline) AS timeline,
    'whereabouts'::regclass::oid::bigint AS "tableOid"
  FROM pg_database WHERE datname = current_database()`;

const NOTED = `lineage, cluster, major, timeline, table_oid AS "tableOid", held_at AS "heldAt"`;

/** Nothing on a standby or a database that is set to be read only, where nobody can issue. */
export async function placeOf(manager: EntityManager): Promise<Place | undefined> {
  const [place] = await manager.query<Place[]>(`${HERE} AND NOT current_setting('transaction_read_only')::boolean`);
  return place;
}

export async function readWhereabouts(manager: EntityManager, { lock = false } = {}): Promise<Whereabouts | undefined> {
  const [noted] = await manager.query<Whereabouts[]>(`SELECT ${NOTED} FROM whereabouts ${lock ? 'FOR UPDATE' : ''}`);
  return noted;
}

/** Accepts the present place as the right one. */
export async function noteWhereabouts(manager: EntityManager, heldAt?: Date): Promise<Whereabouts> {
  const [noted] = await manager.query<[Whereabouts]>(
    `INSERT INTO whereabouts (cluster, major, timeline, table_oid, held_at) SELECT *, $1::timestamptz FROM (${HERE}) AS here
     ON CONFLICT (only_row) DO UPDATE SET cluster = excluded.cluster, major = excluded.major,
       timeline = excluded.timeline, table_oid = excluded.table_oid, held_at = coalesce($1, whereabouts.held_at)
     RETURNING ${NOTED}`,
    [heldAt],
  );
  return noted;
}

/** How the tables came from one place to the other. `pg_upgrade` keeps their oids, and loses nothing. */
export function moveBetween(noted: Place, here: Place): 'copy' | 'upgrade' | 'failover' | undefined {
  if (here.tableOid !== noted.tableOid) return 'copy';
  if (here.cluster !== noted.cluster) return here.major > noted.major ? 'upgrade' : 'copy';
  return here.timeline === noted.timeline ? undefined : 'failover';
}
