import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../domain/calendar.js';
import type { Vat } from '../mapping/vat.js';

export interface StripeSettings {
  issuer: 'stripe' | 'shop';
  startsOn: Day;
  defaultVat?: Vat;
  supplies: 'services' | 'goods';
  graceSeconds: number;
}

@Entity('stripe_connections')
export class StoredConnection {
  @PrimaryColumn('uuid', { name: 'tenant_id' }) tenantId!: string;
  @Column('boolean') livemode!: boolean;
  @Column('text', { name: 'sealed_secrets' }) sealedSecrets!: string;
  @Column('jsonb') settings!: StripeSettings;
}
