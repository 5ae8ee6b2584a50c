import type { Book } from '../books/book.js';
import type { KeyedAction } from '../books/keyed/keyed-action.js';
import type { LookAlike } from '../books/look-alikes.js';
import type { Warning } from '../books/stored-invoice.js';
import { draftInvoice } from '../domain/draft-invoice.js';
import type { Draft, Invoice } from '../domain/invoice.js';
import { Problem } from '../http/problem.js';
import { draftContextOf } from '../tenants/settings.js';
import { downPaymentsToDeduct } from './deductions.js';
import { InvoiceDto } from './invoice.dto.js';
import { issueSale } from './issue-sale.js';
import { listedReferences, refuseIfRecorded } from './recorded-once.js';
import { suspectDuplicate } from './possible-duplicates.js';
import { knownReferences } from './reference-forms.js';
import { invoiceAfterAll, isOtherSale } from './same-sale.js';

export const ISSUE_INVOICE: KeyedAction<InvoiceDto> = {
  name: 'invoice',
  dto: InvoiceDto,
  plan(request, { tenant, today, key }) {
    const context = draftContextOf(tenant, today);
    // A final invoice depends on its down payments, so it can be priced only under the lock.
    const priced = request.deducts?.length ? undefined : draftInvoice(request, context);
    const draftJson = priced && JSON.stringify(priced);
    const grossCents = priced?.totals.grossCents ?? request.expectedGrossCents;
    const listed = listedReferences(request.payments);
    const aliasKeys = [...(request.aliasKeys ?? []), ...knownReferences(listed, 'payment')];
    // Those that are keys need no look-up of their own.
    const references = knownReferences(listed, 'refund');
    const knownAlias = (book: Book) =>
      aliasKeys.map((alias) => book.key({ scope: ISSUE_INVOICE.name, key: alias })).find((row) => row?.invoiceId);
    return {
      aliasKeys,
      grossCents,
      references,
      lookAlikesOf: priced && [priced],
      isOtherSale: (book) => isOtherSale(JSON.parse(book.textOf(knownAlias(book)!).document) as Invoice, request),
      async decide(book) {
        const alias = knownAlias(book);
        const met =
          alias?.invoiceId &&
          (await invoiceAfterAll(book, { key: alias.key, invoiceId: alias.invoiceId }, request, grossCents));
        if (met) return { invoiceId: met, status: 200 };
        if (references.length > 0) await refuseIfRecorded(book, references);

        const draft = priced ?? draftInvoice(request, context, await downPaymentsToDeduct(book, request.deducts));
        if (!priced) await book.lookUp({ lookAlikesOf: [draft] });
        const twin = book.lookAlikeOf(draft);
        if (twin && !request.distinctSale) refuseTwinOfSource(twin, draft, [key, ...aliasKeys]);
        const warnings: Warning[] = twin ? [{ code: 'POSSIBLE_DUPLICATE', invoiceNumber: twin.number }] : [];
        const { invoice } = await issueSale(book, draft, { idempotencyKey: key, warnings, draftJson }, { request });
        if (twin && !request.distinctSale) suspectDuplicate(book, invoice, twin);
        return { invoiceId: invoice.id };
      },
    };
  },
};

function refuseTwinOfSource(twin: LookAlike, draft: Draft, keys: string[]): void {
  if (twin.source === 'api') return;
  // None of the request's keys is known, so any payment that it names is another one.
  if (draft.payments.some(({ reference }) => reference) || knownReferences(keys, 'payment').length > 0) return;
  const detail =
    `${twin.number}, issued by the source "${twin.source}", has the same recipient, date and total. ` +
    "If it is this sale, add its key or its payment's id to aliasKeys. If it is not, send distinctSale: true.";
  throw new Problem(409, 'POSSIBLE_DUPLICATE', detail, { invoiceId: twin.id });
}
