import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('invoice_links')
export class LinkRow {
  @PrimaryColumn('uuid', { name: 'invoice_id' }) invoiceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'tenant_id' }) tenantId!: string;
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
  @Column('timestamptz', { name: 'expires_at', nullable: true }) expiresAt!: Date | null;
  @Column('text', { name: 'token_sha256' }) tokenSha256!: string;
}
