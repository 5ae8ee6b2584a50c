import type { Day } from './calendar.js';
import type { Draft } from './invoice.js';

/** A service over a period counts as supplied on its last day. */
export function supplyDateOf(draft: Pick<Draft, 'issueDate' | 'deliveryDate' | 'servicePeriod'>): Day {
  return draft.deliveryDate ?? draft.servicePeriod?.to ?? draft.issueDate;
}

/** The ISO country that the goods go to. For the state whose VAT applies, see `destinationPlaceOf`. */
export function destinationOf(draft: Pick<Draft, 'recipient' | 'shipTo'>): string {
  return (draft.shipTo ?? draft.recipient).country;
}
