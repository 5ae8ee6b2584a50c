import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Draft } from '../../domain/invoice.js';
import type { VatIdProof } from './bzst.js';

export interface VatIdCheck {
  status: 'pending' | 'valid' | 'invalid';
  checkedAt?: Date;
  proof?: VatIdProof;
}

@Entity('vat_id_checks')
export class VatIdCheckRow {
  /** That of its invoice, if it was made for one. */
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'tenant_id' }) tenantId!: string;
  @Column('text', { name: 'vat_id' }) vatId!: string;
  @Column('text') status!: VatIdCheck['status'];
  @Column('timestamptz', { name: 'checked_at', nullable: true }) checkedAt!: Date | null;
  @Column('json', { nullable: true }) proof!: VatIdProof | null;
}

export function checkOf({ status, checkedAt, proof }: VatIdCheckRow): VatIdCheck {
  return { status, checkedAt: checkedAt ?? undefined, proof: proof ?? undefined };
}

/** Whether it is the recipient's VAT ID that frees the document from VAT. */
export function restsOnVatId({ vatBreakdown }: Draft): boolean {
  return vatBreakdown.some(({ taxCase }) => taxCase === 'intraEuGoods' || taxCase === 'euService');
}
