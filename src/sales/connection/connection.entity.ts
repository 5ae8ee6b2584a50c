import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { SourceSettings, WebhookState } from '../source.js';

@Entity('source_connections')
export class StoredConnection {
  @PrimaryColumn('uuid', { name: 'tenant_id' }) tenantId!: string;
  @PrimaryColumn('text') source!: string;
  @Column('boolean') livemode!: boolean;
  @Column('text', { name: 'sealed_secrets' }) sealedSecrets!: string;
  @Column('jsonb') settings!: SourceSettings;
  @Column('text', { nullable: true }) webhook!: WebhookState | null;
  /** The operation of the last regular sync. */
  @Column('uuid', { name: 'sync_id', nullable: true }) syncId!: string | null;
  @Column('timestamptz', { name: 'synced_until', nullable: true }) syncedUntil!: Date | null;
  @Column('timestamptz', { name: 'swept_at', nullable: true }) sweptAt!: Date | null;
}
