import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Role } from '../http/endpoint.js';

@Entity('users')
export class User {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'tenant_id' }) tenantId!: string;
  /** In lower case. */
  @Column('text') email!: string;
  @Column('text') role!: Role;
  /** None until the invitation is accepted. */
  @Column('text', { name: 'password_hash', nullable: true }) passwordHash!: string | null;
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
}

/** What the audit log says about a user. */
export function detailsOf({ id, email, role }: User) {
  return { id, email, role };
}
