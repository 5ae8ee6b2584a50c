import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('attachments')
export class AttachmentRow {
  @PrimaryColumn('uuid', { name: 'tenant_id' }) tenantId!: string;
  @PrimaryColumn('text') sha256!: string;
  /** The requests that named it and were not refused. At 0 nothing can refer to it. */
  @Column('bigint') uses!: number;
  @Column('bytea') bytes!: Buffer;
}
