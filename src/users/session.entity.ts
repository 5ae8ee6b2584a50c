import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A browser that is signed in, as a person or with an API key. */
@Entity('sessions')
export class SessionRow {
  @PrimaryColumn('text', { name: 'token_hash' }) tokenHash!: string;
  @Column('uuid', { name: 'tenant_id' }) tenantId!: string;
  @Column('uuid', { name: 'user_id', nullable: true }) userId!: string | null;
  @Column('uuid', { name: 'api_key_id', nullable: true }) apiKeyId!: string | null;
  @Column('timestamptz', { name: 'expires_at' }) expiresAt!: Date;
}
