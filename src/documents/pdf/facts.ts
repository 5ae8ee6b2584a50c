import { isPayable } from '../../domain/how-to-pay.js';
import { hasCountryPrefix } from '../../domain/vat-id-form.js';
import { present, referenceRemarks } from '../remarks.js';
import { DOCUMENT_TERMS } from '../terms/document-terms.js';
import { labelledOf } from '../terms/term.js';
import type { Fact, Letter } from './letter.js';

/** What stands beside the address. */
export function factsOf({ draft, number, wording }: Letter): Fact[] {
  const { words } = wording;
  const { deliveryDate, servicePeriod, dueDate, recipient } = draft;
  const isSupplied = draft.type !== 'downPayment';
  return [
    [words.number, number],
    [words.issueDate, wording.day(draft.issueDate)],
    [words.deliveryDate, isSupplied && deliveryDate && wording.day(deliveryDate)],
    [words.servicePeriod, isSupplied && servicePeriod && wording.period(servicePeriod)],
    [words.dueDate, isPayable(draft) && dueDate && wording.day(dueDate)],
    [words.customerNumber, recipient.customerNumber],
    [words.supplierNumber, draft.supplierNumber],
    [words.orderReference, draft.orderReference],
    [words.buyerReference, draft.buyerReference],
    [hasCountryPrefix(recipient.vatId ?? '') ? words.buyerVatId : words.buyerTaxNumber, recipient.vatId],
    [words.buyerRegistration, recipient.registrationNumber],
  ];
}

/** The paragraphs between the title and the table. */
export function introductionOf({ draft, wording }: Letter): string[] {
  const { words } = wording;
  const { name, phone, email } = draft.recipient.contact ?? {};
  const contact = present(name, phone, email).join(', ');
  const shipTo = draft.shipTo && (wording.address(draft.shipTo).join(', ') || wording.country('DE'));
  return present(
    ...referenceRemarks(draft, wording),
    labelledOf(DOCUMENT_TERMS, draft, draft, wording).join(' · '),
    contact && `${words.buyerContact}: ${contact}`,
    shipTo && `${words.shipTo}: ${shipTo}`,
  );
}
