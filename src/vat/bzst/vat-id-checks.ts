import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { MoreThan, Repository } from 'typeorm';
import { Attention } from '../../attention/attention.js';
import { newId } from '../../database/ids.js';
import { DAY_MS, dayIn } from '../../domain/calendar.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import { stateOfVatId } from '../../domain/tax/vat-id.js';
import { RULE_VIOLATION } from '../../domain/total-rules.js';
import { TenantsService } from '../../tenants/tenants.service.js';
import { Bzst, type BzstQuery } from './bzst.js';
import { VatIdCheckRow } from './vat-id-check.entity.js';

export const OWN_VAT_ID_REJECTED = 'ownVatIdRejected';
export const SELLER_VAT_ID_REJECTED = 'SELLER_VAT_ID_REJECTED';

export interface Buyer {
  vatId: string;
  name?: string;
  city?: string;
}

/** Confirms buyers' VAT IDs, and keeps the proof. */
@Injectable()
export class VatIdChecks {
  constructor(
    @InjectRepository(VatIdCheckRow) private readonly rows: Repository<VatIdCheckRow>,
    private readonly bzst: Bzst,
    private readonly tenants: TenantsService,
    private readonly attention: Attention,
  ) {}

  /** Stores the result under `id`. A confirmation of the same day serves again, as the BZSt limits queries. */
  async check(tenantId: string, { vatId, name, city }: Buyer, id = newId()): Promise<VatIdCheckRow> {
    const { seller, timeZone } = (await this.tenants.get(tenantId)).settings;
    const refusal = (path: string, message: string) => new RuleViolation(RULE_VIOLATION, [{ path, message }]);
    if ((stateOfVatId(vatId) ?? 'DE') === 'DE')
      throw refusal('vatId', 'The BZSt confirms only IDs of other EU states.');
    if (!seller.vatId)
      throw refusal('seller.vatId', 'The BZSt answers only a seller who has a VAT ID in the settings.');

    const query = {
      anfragendeUstid: seller.vatId,
      angefragteUstid: vatId,
      ...(name && city && { firmenname: name, ort: city }),
    };
    const result = (await this.confirmedToday(tenantId, query, timeZone)) ?? (await this.ask(tenantId, query));
    const row = { id, tenantId, vatId, status: result.status, checkedAt: result.checkedAt, proof: result.proof };
    await this.rows.upsert(row, ['id']);
    return row;
  }

  private async confirmedToday(tenantId: string, query: BzstQuery, timeZone: string) {
    const where = { vatId: query.angefragteUstid, tenantId, checkedAt: MoreThan(new Date(Date.now() - DAY_MS)) };
    const [last] = await this.rows.find({ where, order: { checkedAt: 'DESC' }, take: 1 });
    const isToday = last?.checkedAt && dayIn(timeZone, last.checkedAt) === dayIn(timeZone, Date.now());
    return isToday && last.status === 'valid' && isDeepStrictEqual(last.proof?.request, query) ? last : undefined;
  }

  private async ask(tenantId: string, query: BzstQuery) {
    const { meaning, proof } = await this.bzst.confirm(query);
    if (meaning !== 'sellerRejected') {
      await this.attention.settle(tenantId, OWN_VAT_ID_REJECTED, ['seller']);
      return { status: meaning, checkedAt: new Date(), proof };
    }
    const subject = { vatId: query.anfragendeUstid, code: proof.answer.status };
    const detail = `The BZSt rejects your own VAT ID ${subject.vatId} (${subject.code}). Correct it in the settings.`;
    await this.attention.raise(tenantId, [{ kind: OWN_VAT_ID_REJECTED, key: 'seller', detail, subject }]);
    throw new RuleViolation(SELLER_VAT_ID_REJECTED, [{ path: 'seller.vatId', message: detail }]);
  }
}
