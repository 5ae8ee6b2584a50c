import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../domain/calendar.js';
import type { Demand } from './reminder-rules.js';

@Entity('reminders')
export class ReminderRow {
  @PrimaryColumn('uuid', { name: 'tenant_id' }) tenantId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'invoice_id' }) invoiceId!: string;
  @Column('integer') level!: number;
  @Column('json') letter!: Demand;
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
}

@Entity('reminder_pauses')
export class ReminderPause {
  @PrimaryColumn('uuid', { name: 'invoice_id' }) invoiceId!: string;
  @Column('uuid', { name: 'tenant_id' }) tenantId!: string;
  /** `infinity` if it has no end. */
  @Column('text') until!: Day;
}
