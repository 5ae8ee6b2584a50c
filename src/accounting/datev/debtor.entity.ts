import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Recipient } from '../../domain/party.js';

@Entity('datev_debtors')
export class Debtor {
  @PrimaryColumn('uuid', { name: 'tenant_id' }) tenantId!: string;
  @PrimaryColumn('integer') ordinal!: number;
  @Column('text') customer!: string;
  @Column('bigint') position!: number;
  @Column('jsonb') recipient!: Recipient;
}
