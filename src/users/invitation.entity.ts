import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A link that lets a person set a password: their first, or one in place of a lost one. */
@Entity('invitations')
export class Invitation {
  @PrimaryColumn('text', { name: 'token_hash' }) tokenHash!: string;
  @Column('uuid', { name: 'user_id' }) userId!: string;
  @Column('timestamptz', { name: 'expires_at' }) expiresAt!: Date;
}
