import { Column, Entity, PrimaryColumn } from 'typeorm';

export const WEBHOOK_EVENTS = [
  'invoice.issued',
  'invoice.corrected',
  'invoice.paid',
  'sale.needs_attention',
  'attention.raised',
] as const;
export type WebhookEvent = (typeof WEBHOOK_EVENTS)[number];

@Entity('webhook_endpoints')
export class WebhookEndpoint {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'tenant_id' }) tenantId!: string;
  @Column('text') url!: string;
  @Column('text', { array: true }) events!: WebhookEvent[];
  @Column('text', { name: 'sealed_secret' }) sealedSecret!: string;
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
}
