import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('audit_log')
export class AuditEntry {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'tenant_id', select: false }) tenantId!: string;
  /** The ledger version that the change led to. It orders a tenant's changes. */
  @Column('integer') version!: number;
  @Column('timestamptz') at!: Date;
  @Column('text') actor!: string;
  @Column('text', { name: 'correlation_id' }) correlationId!: string;
  @Column('text') action!: string;
  @Column('jsonb') details!: object;
}
