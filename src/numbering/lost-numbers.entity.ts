import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A run of numbers whose documents left the house, and were lost when the database was set back. */
@Entity('lost_numbers')
export class LostNumbers {
  @PrimaryColumn('uuid', { name: 'tenant_id' }) tenantId!: string;
  @PrimaryColumn('text') series!: string;
  /** 0 in a series that never restarts. */
  @PrimaryColumn('integer') year!: number;
  @PrimaryColumn('bigint', { name: 'first_value' }) firstValue!: number;
  @Column('bigint', { name: 'last_value' }) lastValue!: number;
  @Column('text', { name: 'first_number' }) firstNumber!: string;
  @Column('text', { name: 'last_number' }) lastNumber!: string;
  /** They were issued after this instant, and before `recordedAt`. */
  @Column('timestamptz', { name: 'lost_since' }) lostSince!: Date;
  @Column('timestamptz', { name: 'recorded_at' }) recordedAt!: Date;
  @Column('text') actor!: string;
  @Column('text') reason!: string;
}
