import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Matter } from './matter.js';

@Entity('attention')
export class AttentionRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'tenant_id' }) tenantId!: string;
  @Column('text') kind!: string;
  @Column('text') key!: string;
  @Column('text') detail!: string;
  @Column('jsonb') subject!: Matter['subject'];
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
  @Column('timestamptz', { name: 'dismissed_at', nullable: true }) dismissedAt!: Date | null;
  /** The webhook event for it has been queued. */
  @Column('boolean') announced!: boolean;
}
