import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../domain/calendar.js';
import type { InvoiceRequest } from '../domain/invoice-request.js';
import type { Interval } from './periods.js';

@Entity('schedules')
export class ScheduleRow {
  @PrimaryColumn('uuid', { name: 'tenant_id' }) tenantId!: string;
  @PrimaryColumn('text') name!: string;
  @Column('text') every!: Interval;
  @Column('text', { name: 'starts_on' }) startsOn!: Day;
  @Column('text', { name: 'ends_on', nullable: true }) endsOn!: Day | null;
  @Column('json') invoice!: InvoiceRequest;
  /** Its row stays, so that its name cannot bill a period again. */
  @Column('boolean') deleted!: boolean;
  @Column('text', { name: 'invoiced_through', nullable: true }) invoicedThrough!: Day | null;
  /** When to look at it next. */
  @Column('timestamptz', { name: 'run_at', nullable: true }) runAt!: Date | null;
}
