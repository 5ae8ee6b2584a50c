import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('logos')
export class Logo {
  @PrimaryColumn('uuid', { name: 'tenant_id' }) tenantId!: string;
  @PrimaryColumn('text') sha256!: string;
  @Column('bytea') bytes!: Buffer;
}
