import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { ProblemBody } from '../http/problem.js';
import type { OperationStatus } from './operation.js';

@Entity('operations')
export class Operation {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'tenant_id' }) tenantId!: string;
  @Column('text') kind!: string;
  @Column('text') status!: OperationStatus;
  @Column('text', { name: 'correlation_id' }) correlationId!: string;
  @Column('uuid', { name: 'invoice_id', nullable: true }) invoiceId!: string | null;
  @Column('integer') attempts!: number;
  @Column('json', { nullable: true }) result!: object | null;
  @Column('json', { nullable: true }) problem!: ProblemBody | null;
  @Column('timestamptz', { name: 'run_at' }) runAt!: Date;
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
  @Column('timestamptz', { name: 'finished_at', nullable: true }) finishedAt!: Date | null;
}
