import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../domain/calendar.js';

@Entity('exchange_rates')
export class PublishedRates {
  @PrimaryColumn('date') day!: Day;
  @Column('jsonb') rates!: Record<string, number>;
}
