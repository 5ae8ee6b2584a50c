import { kindOf, titleOf } from '../../domain/document-kinds.js';
import { isPaidByTransfer, isPayable } from '../../domain/how-to-pay.js';
import type { Adjustment, AdjustmentPart, Draft, Line, TaxTreatment } from '../../domain/invoice.js';
import { formatDecimal, scale, sumOf, withDecimals } from '../../domain/money.js';
import type { BankAccount, Firm, Identifier } from '../../domain/party.js';
import { breakdownOf, type Breakdown } from '../../domain/tax-case.js';
import { hasCountryPrefix } from '../../domain/vat-id-form.js';
import { paymentTerms, SKONTO_LINE } from '../payment-terms.js';
import { percentOfBase, present, referenceRemarks, withPercent } from '../remarks.js';
import type { Party } from '../terms/party-terms.js';
import { plainNumber, Wording } from '../wording.js';
import { countryCode } from './common.js';

export const EN_16931 = 'urn:cen.eu:en16931:2017';
export const XRECHNUNG = `${EN_16931}#compliant#urn:xeinkauf.de:kosit:xrechnung_3.0`;
export const BILLING_PROCESS = 'urn:fdc:peppol.eu:2017:poacc:billing:01:1.0';

/** UNTDID 4461. */
const MEANS = { unspecified: '1', cash: '10', transfer: '30', card: '48', sepa: '58', directDebit: '59', online: '68' };
/** UNTDID 4451. */
const SUBJECTS = { general: 'AAI', legal: 'REG', tax: 'TXD' };

/** A line's discount, or one rate's share of a discount or charge (BG-20, BG-21). */
export interface Allowance {
  isCharge?: boolean;
  netCents: number;
  reason: string;
  reasonCode?: string;
  baseCents?: number;
  percent?: string;
}

function endpointOf({ electronicAddress, email }: Firm): Identifier | undefined {
  return electronicAddress ?? (email ? { scheme: 'EM', id: email } : undefined);
}

/** Says what a document means in the terms of EN 16931. CII and UBL only differ in where they write it. */
export class BusinessTerms {
  readonly wording: Wording;
  private readonly groups: Breakdown[];
  /** BR-O-02: a supply outside the scope of VAT names no VAT ID. */
  private readonly namesVatIds: boolean;

  constructor(private readonly draft: Draft) {
    this.wording = new Wording(draft);
    this.groups = breakdownOf(draft);
    this.namesVatIds = draft.vatBreakdown.every(({ vatCategory }) => vatCategory !== 'O');
  }

  get typeCode(): string {
    return kindOf(this.draft).typeCode;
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
  get breakdown(): Breakdown[] {
    const { vatBreakdown, exemptionCode } = this.draft;
    const isOnlyExempt = vatBreakdown.every(({ vatCategory, taxCase }) => vatCategory !== 'E' || taxCase === 'exempt');
    return this.groups.map((group) => {
      if (group.vatCategory === 'Z') return { ...group, legalText: undefined };
      return group.vatCategory === 'E' && isOnlyExempt ? { ...group, exemptionCode } : group;
    });
  }

  /** BG-3. CII has room for the first only; a final invoice names the others on its lines. */
  get precedingInvoices(): { number: string; issueDate?: string }[] {
    const { corrects, replaces, precedingInvoice, deducts = [] } = this.draft;
    return present(corrects, replaces, precedingInvoice, ...deducts);
  }

  get notes(): { subject: string; text: string }[] {
    const { draft, wording } = this;
    const { words } = wording;
    const zeroRated = this.groups.find(({ vatCategory }) => vatCategory === 'Z');
    const general = present(
      draft.sandbox && words.sandboxMark,
      (draft.type !== 'invoice' || draft.deducts) && titleOf(draft, draft.language),
      ...referenceRemarks(draft, wording),
      draft.note,
    );
    const about = (subject: string, texts: string[]) => texts.map((text) => ({ subject, text }));
    return [
      ...about(SUBJECTS.general, general),
      ...(draft.notes ?? []),
      ...about(SUBJECTS.tax, present(zeroRated?.legalText, draft.cashBasis && words.cashBasis)),
      ...about(SUBJECTS.legal, present(draft.seller.legalNotice)),
    ];
  }

  get seller(): Party {
    const { seller, supplierNumber, directDebit } = this.draft;
    const vatId = this.namesVatIds ? seller.vatId : undefined;
    const contact = { name: seller.contactName, phone: seller.phone, email: seller.email };
    const identifiers = present(supplierNumber && { id: supplierNumber }, ...(seller.identifiers ?? []));
    // BR-CO-26: without a VAT ID the seller needs another identifier.
    if (!vatId && identifiers.length === 0 && seller.taxNumber) identifiers.push({ id: seller.taxNumber });
    return {
      ...seller,
      vatId,
      identifiers,
      contact,
      endpoint: endpointOf(seller),
      creditorId: directDebit && seller.creditorId,
    };
  }

  get buyer(): Party {
    const { recipient } = this.draft;
    const { name = 'Endkunde', customerNumber, country } = recipient;
    const id = this.namesVatIds ? recipient.vatId : undefined;
    // BR-CO-09: a tax number from outside the EU needs its country before it, too.
    const vatId = id && (hasCountryPrefix(id) ? id : countryCode(country) + id);
    return {
      ...recipient,
      name,
      vatId,
      endpoint: endpointOf(recipient),
      identifiers: present(customerNumber && { id: customerNumber }),
    };
  }

  /** BG-16, once for each account that can be paid to. */
  get paymentMeans(): ({ code: string; text?: string } & Partial<BankAccount>)[] {
    const { draft } = this;
    const { seller, currency } = draft;
    const { method: named, text, cardLastDigits } = draft.paymentMeans ?? {};
    if (draft.directDebit) return [{ code: MEANS.directDebit, text }];
    const paidBy = kindOf(draft).canBePaid && draft.payments.at(-1)?.method;
    const method = isPaidByTransfer(draft) ? 'transfer' : (named ?? paidBy);
    if (method === 'transfer' && seller.iban) {
      const code = currency === 'EUR' ? MEANS.sepa : MEANS.transfer;
      const accounts = [seller, ...(seller.otherAccounts ?? [])];
      return accounts.map(({ iban, bic, accountName }) => ({ code, text, iban, bic, accountName }));
    }
    if (method === 'card' || method === 'online') return [{ code: cardLastDigits ? MEANS.card : MEANS.online, text }];
    return [{ code: method === 'cash' ? MEANS.cash : MEANS.unspecified, text }];
  }

  /** BR-DE-18: a cash discount is also written as a line that programs can read, and no other line begins with #. */
  get paymentTerms(): string {
    const { draft } = this;
    const { cashDiscount } = draft;
    const terms = paymentTerms(draft, this.wording).replace(/^[ \t]*#/gm, '\u00A0#');
    const own = draft.paymentTerms?.split('\n').map((line) => line.trim()) ?? [];
    const lines = own.filter((line) => SKONTO_LINE.test(line));
    if (cashDiscount) {
      lines.push(`#SKONTO#TAGE=${cashDiscount.days}#PROZENT=${withDecimals(scale(100, cashDiscount.percent, 1), 2)}#`);
    }
    return lines.length > 0 && isPayable(draft) ? `${terms}\n${lines.join('\n')}\n` : terms;
  }

  /** An invoice that asks for nothing has none, unless the request spoke of how to pay. */
  get dueDate(): string | undefined {
    const { draft } = this;
    const isAsked = isPayable(draft) || draft.paymentTerms || draft.paymentMeans || draft.directDebit;
    return isAsked ? draft.dueDate : undefined;
  }

  get allowances(): (Allowance & AdjustmentPart)[] {
    const split = (adjustments: Adjustment[], isCharge: boolean) =>
      adjustments.flatMap((adjustment) => {
        const { reasonCode, baseCents, parts } = adjustment;
        const reason = withPercent(adjustment.reason, adjustment.percent, this.wording);
        // A base says nothing of a rate's share, or of the net part of a gross amount.
        const percent = parts.length === 1 && !this.draft.pricesIncludeVat ? percentOfBase(adjustment) : undefined;
        const base = percent !== undefined && { baseCents, percent: plainNumber(percent) };
        return parts.map((part) => ({ ...part, isCharge, reason, reasonCode, ...base }));
      });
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
