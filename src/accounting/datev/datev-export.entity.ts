import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../domain/calendar.js';
import type { DatevContent } from '../accounting.dto.js';

/** Says that every row with a day and a position in these ranges has been handed out. */
@Entity('datev_exports')
export class DatevExport {
  @PrimaryColumn('uuid', { name: 'tenant_id' }) tenantId!: string;
  @PrimaryColumn('integer') number!: number;
  @Column('text') content!: DatevContent;
  // Declared as text, because TypeORM would take a date through the server's time zone.
  @Column('text', { name: 'from_date' }) from!: Day;
  @Column('text', { name: 'to_date' }) to!: Day;
  @Column('bigint', { name: 'after_position' }) afterPosition!: number;
  @Column('bigint', { name: 'through_position' }) throughPosition!: number;
  /** The last positions in the tables other than the documents'. */
  @Column('jsonb') heads!: Record<string, number>;
  @Column('boolean', { name: 'only_new' }) onlyNew!: boolean;
  /** It left out what the exports up to this number had handed out. */
  @Column('integer', { name: 'since_number' }) sinceNumber!: number;
  @Column('integer') documents!: number;
  @Column('integer') bookings!: number;
  @Column('bigint', { name: 'control_total_cents' }) controlTotalCents!: number;
  @Column('text') actor!: string;
  @Column({ type: 'timestamptz', name: 'created_at', insert: false }) createdAt!: Date;
}
