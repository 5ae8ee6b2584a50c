import type { Adjustment, AdjustmentPart, Draft, Line, TaxTreatment, VatGroup } from '../../domain/invoice.js';
import { formatDecimal, scale, sumOf, withDecimals } from '../../domain/money.js';
import type { Recipient } from '../../domain/party.js';
import { legalTextOf, TAX_CASE_FACTS } from '../../domain/tax-case.js';
import { isPayable, paymentTerms } from '../payment-terms.js';
import { present, referenceRemarks, withPercent } from '../remarks.js';
import { plainNumber, Wording } from '../wording.js';

export const EN_16931 = 'urn:cen.eu:en16931:2017';
export const XRECHNUNG = `${EN_16931}#compliant#urn:xeinkauf.de:kosit:xrechnung_3.0`;
export const BILLING_PROCESS = 'urn:fdc:peppol.eu:2017:poacc:billing:01:1.0';

/** UNTDID 4461. Cards (48) and direct debits (59) would need a card number or a mandate, which are not stored. */
const MEANS = { unspecified: '1', cash: '10', transfer: '30', sepaTransfer: '58', online: '68' };
/** UNTDID 4451. */
const SUBJECTS = { general: 'AAI', legal: 'REG', tax: 'TXD' };

/** A party as both syntaxes describe it. */
export interface Party extends Recipient {
  name: string;
  id?: string;
  taxNumber?: string;
  contact?: { name?: string; phone?: string; email?: string };
}

/** One rate's share of a discount or charge (BG-20, BG-21). */
export interface Allowance extends AdjustmentPart {
  isCharge: boolean;
  reason: string;
}

/** Says what a document means in the terms of EN 16931. CII and UBL only differ in where they write it. */
export class BusinessTerms {
  readonly wording: Wording;
  /** BR-O-02: a supply outside the scope of VAT names no VAT ID. */
  private readonly namesVatIds: boolean;

  constructor(private readonly draft: Draft) {
    this.wording = new Wording(draft);
    this.namesVatIds = draft.vatBreakdown.every(({ vatCategory }) => vatCategory !== 'O');
  }

  get typeCode(): string {
    return this.draft.type === 'invoice' ? '380' : '381';
  }

  amount(cents: number): string {
    return formatDecimal(cents, this.draft.currency);
  }

  netPrice(line: Line): string {
    return line.netUnitPrice ?? this.amount(line.unitPriceCents);
  }

  /** BR-O-05 to BR-O-07: outside the scope of VAT there is no rate. */
  rate({ vatCategory, vatRatePercent }: TaxTreatment): string | undefined {
    return vatCategory === 'O' ? undefined : plainNumber(vatRatePercent);
  }

  /** BR-Z-10 allows no reason on the zero rate, so its text is one of the notes. */
  exemption(group: VatGroup): { code?: string; reason?: string } {
    if (group.vatCategory === 'Z') return {};
    return { code: TAX_CASE_FACTS[group.taxCase].exemptionCode, reason: legalTextOf(group, this.draft.language) };
  }

  get notes(): { subject: string; text: string }[] {
    const { draft, wording } = this;
    const { words } = wording;
    const zeroRated = draft.vatBreakdown.find(({ vatCategory }) => vatCategory === 'Z');
    const general = present(
      draft.sandbox && words.sandboxMark,
      draft.type !== 'invoice' && words.titles[draft.type],
      ...referenceRemarks(draft, wording),
      draft.note,
    );
    const about = (subject: string, texts: string[]) => texts.map((text) => ({ subject, text }));
    return [
      ...about(SUBJECTS.general, general),
      ...about(SUBJECTS.tax, present(zeroRated && legalTextOf(zeroRated, draft.language))),
      ...about(SUBJECTS.legal, present(draft.seller.legalNotice)),
    ];
  }

  get seller(): Party {
    const { seller } = this.draft;
    const vatId = this.namesVatIds ? seller.vatId : undefined;
    const contact = { name: seller.contactName, phone: seller.phone, email: seller.email };
    // BR-CO-26: without a VAT ID the seller needs another identifier.
    return { ...seller, vatId, id: vatId ? undefined : seller.taxNumber, contact };
  }

  get buyer(): Party {
    const { recipient } = this.draft;
    const vatId = this.namesVatIds ? recipient.vatId : undefined;
    return { ...recipient, name: recipient.name ?? 'Endkunde', id: recipient.customerNumber, vatId };
  }

  get paymentMeans(): { code: string; iban?: string; bic?: string } {
    const { type, seller, payments, currency } = this.draft;
    const method = isPayable(this.draft) ? 'transfer' : type === 'invoice' && payments.at(-1)?.method;
    if (method === 'transfer' && seller.iban) {
      return { code: currency === 'EUR' ? MEANS.sepaTransfer : MEANS.transfer, iban: seller.iban, bic: seller.bic };
    }
    if (method === 'card' || method === 'online') return { code: MEANS.online };
    return { code: method === 'cash' ? MEANS.cash : MEANS.unspecified };
  }

  /** BR-DE-18: a cash discount is also written as a line of its own that programs can read. */
  get paymentTerms(): string {
    const { draft } = this;
    const terms = paymentTerms(draft, this.wording);
    if (!draft.cashDiscount || !isPayable(draft)) return terms;
    const percent = withDecimals(scale(100, draft.cashDiscount.percent, 1), 2);
    return `${terms}\n#SKONTO#TAGE=${draft.cashDiscount.days}#PROZENT=${percent}#\n`;
  }

  get dueDate(): string | undefined {
    return isPayable(this.draft) ? this.draft.dueDate : undefined;
  }

  get allowances(): Allowance[] {
    const split = (adjustments: Adjustment[], isCharge: boolean) =>
      adjustments.flatMap(({ reason, percent, parts }) =>
        parts.map((part) => ({ ...part, isCharge, reason: withPercent(reason, percent, this.wording) })),
      );
    return [...split(this.draft.discounts, false), ...split(this.draft.charges, true)];
  }

  /** BT-106 to BT-108, which are plain sums of stored amounts. */
  get sums(): { lines: number; discounts?: number; charges?: number } {
    const { lines, discounts, charges } = this.draft;
    const net = (items: { netCents: number }[]) => sumOf(items, ({ netCents }) => netCents);
    return {
      lines: net(lines),
      discounts: discounts.length > 0 ? net(discounts) : undefined,
      charges: charges.length > 0 ? net(charges) : undefined,
    };
  }
}
