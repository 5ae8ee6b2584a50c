import type { StoredAccount } from '../books/accounts.js';
import type { Book, Origin } from '../books/book.js';
import type { Warning } from '../books/stored-invoice.js';
import type { Draft } from '../domain/invoice.js';
import { supplyDateOf } from '../domain/supply.js';
import { placeOfSupply } from '../domain/tax/places.js';
import { hasRate, ratesOn } from '../domain/tax/rates.js';
import { isMistyped } from '../domain/tax/vat-id.js';
import { checkOssThreshold } from '../vat/limits/oss-threshold.js';
import { checkSmallBusinessLimit } from '../vat/limits/small-business-limit.js';
import type { Circumstances, Verdict } from '../vat/limits/tally.js';
import { recordDeductions } from './deductions.js';

/** Issues a new invoice, with its warnings and within the turnover limits. It refuses before it writes. */
export async function issueSale(
  book: Book,
  draft: Draft,
  origin: Origin,
  given: Circumstances = {},
): Promise<StoredAccount> {
  return issueJudged(book, draft, origin, await judgeSale(book, draft, given));
}

/** Throws if the sale may not be issued. */
export async function judgeSale(book: Book, draft: Draft, given: Circumstances): Promise<Verdict[]> {
  const verdicts = [
    await checkOssThreshold(book, draft, given),
    await checkSmallBusinessLimit(book, draft, given),
    mistypedVatId(draft),
    given.vatCharged ? unusualRate(book, draft) : undefined,
  ];
  return verdicts.filter((verdict) => verdict !== undefined);
}

export function issueJudged(book: Book, draft: Draft, origin: Origin, verdicts: Verdict[]): StoredAccount {
  const warnings: Warning[] = [...(origin.warnings ?? []), ...verdicts.map(({ warning }) => warning)];
  const account = book.issue(draft, { ...origin, warnings });
  const { id: invoiceId, number } = account.invoice;
  recordDeductions(book, account.invoice);
  for (const { matter, outdates = [] } of verdicts) {
    if (!matter) continue;
    for (const key of outdates) book.settle(matter.kind, key);
    book.raise({ ...matter, subject: { ...matter.subject, invoiceId, number } });
  }
  return account;
}

/** Where it would free from VAT, it has been refused. */
function mistypedVatId({ recipient: { vatId } }: Draft): Verdict | undefined {
  if (!isMistyped(vatId)) return undefined;
  return { warning: { code: 'VAT_ID_CHECK_DIGIT', detail: `${vatId} has a wrong check digit or length.` } };
}

/** A shop that has one rate wrong has it wrong on every order, so there is one entry for the rate. */
function unusualRate({ tenant }: Book, draft: Draft): Verdict | undefined {
  for (const { taxCase, vatRatePercent, supply, servicePeriod } of draft.lines) {
    if (taxCase !== 'oss' || vatRatePercent === 0) continue;
    const place = placeOfSupply(draft, supply);
    const rates = ratesOn(place, servicePeriod?.to ?? supplyDateOf(draft), tenant.settings.vatRates);
    if (!rates || hasRate(rates, vatRatePercent)) continue;
    const { country, region = country } = place;
    const detail = `${vatRatePercent}% was charged, which is no VAT rate of ${region}. Check the shop's rates, or the setting vatRates.`;
    const matter = {
      kind: 'unusualVatRate',
      key: `${region} ${vatRatePercent}`,
      detail,
      subject: { country, vatRatePercent },
    };
    return { warning: { code: 'UNUSUAL_VAT_RATE', detail }, matter };
  }
  return undefined;
}
