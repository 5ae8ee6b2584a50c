import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('counters')
export class Counter {
  @PrimaryColumn('uuid', { name: 'tenant_id' }) tenantId!: string;
  @PrimaryColumn('text') series!: string;
  /** 0 in a series that never restarts. */
  @PrimaryColumn('integer') year!: number;
  @Column('bigint', { name: 'first_number' }) firstNumber!: number;
  /** Below `firstNumber` until a number is drawn. */
  @Column('bigint', { name: 'last_number' }) lastNumber!: number;
}
