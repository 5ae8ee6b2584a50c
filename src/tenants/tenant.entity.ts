import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../domain/calendar.js';
import type { Hold, Loss } from './hold.js';
import type { Settings } from './settings.js';

export const MODES = ['live', 'sandbox'] as const;

export interface SeriesRule {
  pattern: string;
  /** Earlier patterns that numbers were issued under. No series may produce those numbers again. */
  formerPatterns?: string[];
}

@Entity('tenants')
export class Tenant {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  @Column('text') mode!: (typeof MODES)[number];
  @Column('jsonb') settings!: Settings;
  @Column('jsonb') series!: Record<string, SeriesRule>;
  // Declared as text, because TypeORM would take a date through the server's time zone.
  @Column('text', { name: 'closed_through', nullable: true }) closedThrough!: Day | null;
  @Column('integer', { name: 'requests_per_second', nullable: true }) requestsPerSecond!: number | null;
  @Column('jsonb', { nullable: true }) hold!: Hold | null;
  @Column('jsonb') losses!: Loss[];
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
}
